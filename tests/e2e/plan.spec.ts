import { expect, test } from "../site.js";

test.beforeEach(async ({ site }) => {
  await site.open();
  await site.expectTotals(884_647, 31_534);
  await site.openView("Plan");
});

test("applying a plan's effort to the slider forecasts the plan's target", async ({ site, page }) => {
  await page.getByLabel("Target", { exact: true }).fill("20000");
  await expect(page.getByTestId("plan-answer")).toHaveText(/^For 20,000 new words, you need about [\d,]+ more words \([\d,]+ to [\d,]+\)\.$/);
  await expect(site.getChart("progress")).toContainText("Target");
  await page.getByRole("button", { name: "Move the slider there" }).click();
  await expect(site.answer).toContainText("about 20,000 new words");
});

test("a plan reports a target that is unreachable, already met or an invalid coverage", async ({ page }) => {
  const [answer, target] = [page.getByTestId("plan-answer"), page.getByLabel("Target", { exact: true })];
  await target.fill("1e9");
  await expect(answer).toContainText("the data cannot show that any effort is enough");
  await page.getByLabel("Goal").selectOption("Coverage");
  await expect(target).toHaveValue("");
  await target.fill("90%");
  await expect(answer).toHaveText("For a coverage of 90%, you need no more data.");
  await target.fill("95");
  await expect(page.getByTestId("plan").getByRole("alert")).toContainText("write 95% or 0.95");
  await expect(answer).toBeHidden();
  await page.getByLabel("Goal").selectOption("Yield of new words");
  await target.fill("1/500");
  await expect(answer).toContainText("For the yield to fall below one new word in 500 words, you need about");
});

test("a plan uses a custom unit and cost, which its link preserves", async ({ site, page }) => {
  await site.input.fill("# units: 20\n# counting: species\nx n_x\n1 14\n2 8\n3 5\n5 4\n9 3\n17 2\n");
  await site.expectTotals(126, 36);
  await page.getByLabel("Target", { exact: true }).fill("6");
  await page.getByLabel("Times seen, at least").fill("2");
  await page.getByLabel("Unit of effort").fill("traps");
  await page.getByLabel("Cost of each").fill("12.5");
  const plan = page.getByTestId("plan").getByRole("status");
  await expect(plan).toContainText(/For 6 more species found in at least 2 traps, you need about \d+ more traps/);
  await expect(plan).toContainText("At 12.50 each, it costs");
  const [text, link] = [(await plan.textContent())!, await site.copyLink()];
  await site.openInNewDocument(link);
  await expect(plan).toHaveText(text);
  await site.openExample("Shakespeare");
  await expect(plan).toContainText("more words");
  await expect(plan).not.toContainText("costs");
});
