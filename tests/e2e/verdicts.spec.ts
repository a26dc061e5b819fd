// Tests that a verdict is given only where the data supports one.

import { expect, test } from "../site.js";

test("the example text can be tested against its passages, and its words looked up", async ({ site, page }) => {
  await site.open("#v=1&view=compare&example=shakespeare");
  await page.getByRole("button", { name: "Try “Two tales" }).click();
  const comparison = page.getByTestId("comparison");
  await page.getByRole("button", { name: "Wilde, “The Happy Prince”" }).click();
  await expect(comparison).toContainText("is consistent with the reference");
  await page.getByRole("button", { name: "Poe" }).click();
  await expect(comparison).toContainText("differs from the reference");
  await page.getByLabel("A new sample").fill("The giant slept in his garden, and dreamed.");
  await expect(comparison.getByRole("heading")).toContainText("No verdict");

  await site.openView("Repeats");
  await page.getByLabel("Word or label").fill("Rose");
  const expectedCount = (await site.input.inputValue()).match(/(?<![\p{L}’])rose(?![\p{L}]|’\p{L})/giu)!.length;
  await expect(page.getByTestId("lookup")).toContainText(`was seen ${expectedCount} times`);
});

test("a table of counts gives no verdict, unless the user declares independent draws", async ({ site, page }) => {
  const formatTable = (scale: number, offset: number): string =>
    Array.from({ length: 900 }, (_, index) => `sp${index + offset * Number(index > 300)},${Math.ceil(scale / (index + 1))}`).join("\n");
  await site.open("#v=1&view=compare&example=gap");
  await site.input.fill(`species,count\n${formatTable(3000, 0)}`);
  await page.getByLabel("A new sample").fill(`species,count\n${formatTable(300, 5000)}`);
  const heading = page.getByTestId("comparison").getByRole("heading");
  await expect(heading).toContainText(/^No verdict.*no order to calibrate on/);
  await page.getByLabel("independent draws").check();
  await expect(heading).toContainText(/differs from the reference.*if both are independent draws/);
});

test("Check names the best method, and marks the ranges that missed", async ({ site, page }) => {
  await site.open("#v=1&question=same-mix&view=check&example=wilde");
  const check = page.getByTestId("check");
  await expect(check.getByRole("heading")).toContainText("The best method here is");
  await expect(check.getByRole("cell", { name: "(best)" })).toHaveCount(1);
  await page.getByRole("radio").first().check();
  await expect(check.getByRole("row", { name: "QP" })).toContainText("(missed)");
});

test("the QP's stated coverage follows the question", async ({ site, page }) => {
  await site.open("#v=1&view=methods&example=wilde");
  const reliability = page.locator(".methods .qp .trust");
  await expect(reliability).toContainText("does not answer this question");
  await page.getByRole("radio", { name: "More of the same mix" }).check();
  await expect(reliability).toContainText("nine times in ten");
});

test("the lesson's figures are those of the page, and step 6 explains the infeasibility of step 5", async ({ site, page }) => {
  await site.open("#v=1&view=lesson&step=series&example=shakespeare");
  const lesson = page.getByTestId("lesson");
  await expect(lesson).toContainText(/11,430.*11,486.*rounded to 11,400/s);
  await expect(site.answer).toContainText("about 11,400");

  await page.getByRole("button", { name: "5. The LP" }).click();
  await expect(lesson).toContainText(/at least 35,000.*36,249.*30,890/s);
  await site.effort.fill("∞");
  await expect(site.answer).toContainText("at least 30,000");
  await lesson.getByLabel("Allowance, γ").fill("1");
  await expect(site.answer).toContainText("at least 36,000");
  await lesson.getByLabel("Allowance, γ").fill("0");
  await lesson.getByRole("button", { name: "Next" }).click();
  await expect(lesson.getByTestId("feasibility")).toContainText("The LP is infeasible at K = 10 and γ = 0.");
  await expect(lesson.getByRole("article")).toContainText("no population gives Shakespeare’s first ten rows exactly");
});
