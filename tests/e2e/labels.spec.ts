// Tests the views that take additional input: Repeats and Authorship.

import { createFile, expect, test } from "../site.js";

/** Returns `wordCount` words that start with `prefix` and have Zipf-like frequencies, determined by `seed`. */
function generateProse(wordCount: number, prefix: string, seed: number): string {
  const drawWord = (): string => prefix + Math.floor(3000 ** ((seed = (seed * 48_271) % 2_147_483_647) / 2_147_483_647)).toString(36);
  return Array.from({ length: wordCount }, (_, index) => drawWord() + (index % 11 === 10 ? ".\n" : " ")).join("");
}

test("Repeats shows the discovery probability and a table that updates with t", async ({ site, page }) => {
  await site.open("#v=1&view=repeats&example=shakespeare");
  const repeats = page.getByTestId("repeats");
  await expect(repeats).toContainText("The chance that the next word is new is 1.63%");
  const singletonRow = repeats.getByRole("row").nth(2);
  await site.effort.fill("0");
  await expect(singletonRow).toContainText("14,376");
  await site.effort.fill("inf");
  await expect(repeats).toContainText("there is no table");
});

test("a lookup label is escaped and is excluded from the link", async ({ site, page }) => {
  await site.open("#v=1&view=repeats&example=shakespeare");
  const lookup = page.getByTestId("lookup");
  await page.getByLabel("Word or label").fill("<b>Oak</b>");
  await expect(lookup).toContainText("no labels to look up");
  await site.input.fill("name,count\n<b>oak</b>,10\nash,1\nelm,1");
  await expect(lookup).toContainText("“<b>Oak</b>” was seen 10 times. Its rate is 10 (4.8 to 18.4)");
  await site.openInNewDocument(await site.copyLink());
  await site.expectTotals(12, 3);
  await expect(page.getByLabel("Word or label")).toBeEmpty();
});

test("counts over intervals give a rate, and are added to the URL only by Copy link", async ({ site, page }) => {
  await site.open("#v=1&view=repeats&example=gap");
  const [rate, counts] = [page.getByTestId("rate"), page.getByLabel("Counts", { exact: true })];
  await counts.fill("1, 9");
  await page.getByLabel("Lengths").fill("1 2 3");
  await expect(rate).toContainText("2 counts but 3 lengths");
  await page.getByLabel("Lengths").fill("0.1 9.9");
  await expect(rate).toContainText("The rate is 1 (0.48 to 1.84)");
  await expect(page).toHaveURL(/example=gap$/);

  await site.openInNewDocument(await site.copyLink());
  await expect(rate).toContainText("The rate is 1 (0.48 to 1.84)");
  await counts.fill("2, 9");
  await expect(rate).toContainText("The rate is 1.1 ");
  await site.openInNewDocument(page.url());
  await expect(counts).toBeEmpty();
});

test("Authorship gives expected values for a spectrum", async ({ site, page }) => {
  await site.open("#v=1&view=compare&example=shakespeare");
  const comparison = page.getByTestId("comparison");
  await expect(comparison).toContainText("A new sample of 884,647 words");
  await page.getByLabel("Or give its size").fill("429");
  await expect(comparison).toContainText("should hold about 6.97 new words");
  await page.getByLabel("A new sample").fill(generateProse(858, "w", 1));
  await expect(comparison).toContainText("858 words should hold about 13.9 new words");
  await expect(comparison).toContainText("need labels on both sides");
});

test("Authorship tests a new text, and its link preserves the result only for the same reference data", async ({ site, page }) => {
  await site.open("#v=1&view=compare&example=gap");
  await site.uploadFile("works.txt", generateProse(20_000, "w", 1));
  const comparison = page.getByTestId("comparison");
  await page.getByLabel("A new sample").fill(generateProse(500, "w", 987_654_321));
  await expect(comparison).toContainText("of 500 words, is consistent with the reference");
  await expect(comparison).toContainText("the reference’s own passages");
  await expect(site.getChart("comparison")).toContainText("Observed");
  await site.copyLink();
  await site.effort.fill("2");
  await site.effort.press("Enter");
  await page.goBack();
  await expect(site.effort).toHaveValue("1");
  await expect(page.getByLabel("A new sample")).toHaveValue(generateProse(500, "w", 987_654_321));

  const uploadNewSample = (content: string): Promise<void> =>
    page.getByTestId("new-file-input").setInputFiles(createFile("new.txt", content));
  await uploadNewSample("\0");
  await expect(comparison.getByRole("alert")).toBeVisible();
  await uploadNewSample(generateProse(400, "v", 5));
  await expect(comparison).toContainText("of 400 words, differs from the reference");
  await expect(comparison).toContainText("Hardly any of its labels");
  const labels = (await page.getByTestId("new-labels").textContent())!;
  expect(labels).toMatch(/^Not in the reference: v1 \(\d+\), /);
  const expectedText = (await comparison.textContent())!.replace(labels, "");
  await site.openInNewDocument(await site.copyLink());
  await expect(comparison).toHaveText(expectedText);

  await site.openExample("Shakespeare");
  await expect(comparison).toContainText("A new sample of 884,647 words");
  await page.goBack();
  await expect(comparison).toHaveText(expectedText);
});
