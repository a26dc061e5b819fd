// Tests the workflows described in docs/guide.md.

import { readFileSync } from "node:fs";
import { createUniformGenerator } from "../random.js";
import { createFile, expect, test } from "../site.js";

function generateBook(name: string, seed: number): ReturnType<typeof createFile> {
  const random = createUniformGenerator(seed);
  const words = Array.from({ length: 6000 }, (_, index) => `w${Math.floor(20_000 ** random()).toString(36)}${index % 12 === 11 ? ".\n" : " "}`);
  return createFile(name, words.join(""));
}

test.beforeEach(({ site }) => site.open());

test("the lesson opens from the first screen, and its link preserves the step and the example's citation", async ({ site, page }) => {
  await page.getByRole("button", { name: "See why the series explodes" }).click();
  await page.getByRole("button", { name: "4. Euler" }).click();
  await page.getByTestId("lesson").getByLabel("Rows used, K").fill("20");
  await page.getByRole("button", { name: "Use the defaults" }).click();
  await expect(site.getChart("series")).toContainText("K = 9");
  await site.openInNewDocument(await site.copyLink());
  await expect(site.input).toHaveValue(/Efron & Thisted/);
  await expect(page.getByRole("button", { name: "4. Euler" })).toHaveAttribute("aria-pressed", "true");
});

test("worksheets are compared as samples, and a plan uses a custom unit of effort", async ({ site, page }) => {
  await site.uploadFile("sites.xlsx", readFileSync("tests/fixtures/files/sites.xlsx"));
  await site.expectTotals(7, 3);
  await page.getByLabel("Sheet").selectOption("all, each a sample");
  await site.expectTotals(16, 5);
  await site.openView("Diversity");
  await expect(page.getByTestId("between").getByRole("row", { name: "Bog" })).toContainText("100%");
  await site.openView("Plan");
  await page.getByLabel("Unit of effort").fill("traps");
  await expect(page.getByTestId("plan")).toContainText("takes the data so far as 16 traps");
  await page.getByLabel("Units so far").fill("4");
  await expect(page.getByTestId("plan")).not.toContainText("takes the data so far");
  expect(await site.copyLink()).toContain("so-far=4");
});

test("one uploaded text is tested against another, and an excerpt of the reference is detected", async ({ site, page }) => {
  await page.getByTestId("file-input").setInputFiles([generateBook("one.txt", 1), generateBook("two.txt", 2)]);
  await site.openView("Authorship");
  await page.getByRole("button", { name: "Test “two.txt” against “one.txt”" }).click();
  await expect(site.answer).toHaveAttribute("data-individuals", "6000");
  await expect(page.getByTestId("comparison")).toContainText("is consistent with the reference");
  await page.getByLabel("A new sample").fill(generateBook("", 1).buffer.toString().slice(0, 3000));
  await expect(page.getByTestId("comparison")).toContainText("seems to be part of the reference");
});
