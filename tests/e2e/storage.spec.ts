// Tests that reload, Back and Forward keep the user's data for the life of the tab, outside the address.

import { createFile, expect, Site, test } from "../site.js";

const TWO_COUNT_COLUMNS = "tree,count,reads\noak,5,1\nash,3,0\nelm,1,2";

/** Returns a table of 4.8 MB, which is too large for the tab's storage. */
function generateLargeTable(rows: string): string {
  return "tree,count,reads\n" + rows.repeat(4_800_000 / rows.length);
}

test.beforeEach(async ({ site }) => {
  await site.open();
  await site.expectTotals(884_647, 31_534);
});

test("pasted data, a file and their reading choices outlive reloads, Back and Forward", async ({ site, page }) => {
  await site.pasteData("1 5\n2 3\n3 1");
  await page.getByLabel("Read as").selectOption("labels and counts");
  await page.getByLabel("Counting").selectOption("species");
  await site.expectTotals(9, 3);
  await site.uploadFile("trees.csv", TWO_COUNT_COLUMNS);
  const countMenu = page.getByRole("combobox", { name: /^Counts/ });
  await countMenu.selectOption("column 3 (reads)");
  await site.expectTotals(3, 2);

  await page.reload();
  await site.expectTotals(3, 2);
  await expect(page.getByText("trees.csv")).toBeVisible();
  await expect(countMenu.locator("option:checked")).toHaveText("column 3 (reads)");
  await page.goBack();
  await site.expectTotals(9, 3);
  await page.reload();
  await site.expectTotals(9, 3);
  await expect(site.input).toHaveValue("1 5\n2 3\n3 1");
  await expect(site.answer).toContainText("species");
  expect(new URL(page.url()).hash).toBe("#v=1&t=1");
  await page.goForward();
  await countMenu.selectOption("column 2 (count)");
  await site.expectTotals(9, 3);
});

test("data outlives a visit to another page, but no other tab and no lasting storage has it", async ({ site, page, context }) => {
  await site.input.fill("oak 5\nash 3");
  await site.expectTotals(8, 2);
  const url = page.url();
  await page.goto("about:blank");
  await page.goBack();
  await site.expectTotals(8, 2);

  const otherTab = new Site(await context.newPage(), url);
  await otherTab.open();
  await otherTab.expectTotals(884_647, 31_534);
  expect(await context.storageState({ indexedDB: true })).toEqual({ cookies: [], origins: [] });
});

test("large files outlive a reload as their counts, and are read as before when opened again", async ({ site, page }) => {
  const files = [createFile("a.csv", generateLargeTable("oak,5,1\nash,3,0\n")), createFile("b.csv", TWO_COUNT_COLUMNS)];
  await page.getByTestId("file-input").setInputFiles(files);
  await page.getByRole("combobox", { name: /^Counts/ }).selectOption("column 3 (reads)");
  await site.expectTotals(300_003, 2);
  await page.reload();
  await site.expectTotals(300_003, 2);
  await expect(page.getByText("only its counts outlive a reload")).toBeVisible();
  await site.selectSample("b.csv");
  await page.reload();
  await site.expectTotals(3, 2);

  await page.getByTestId("file-input").setInputFiles(files);
  await expect(page.getByRole("combobox", { name: /^Counts/ }).locator("option:checked")).toHaveText("column 3 (reads)");
  await site.expectTotals(3, 2);
});

test("a full storage evicts the oldest data first", async ({ site, page }) => {
  test.slow();
  for (const lineCount of [180_000, 181_000, 182_000]) {
    await site.uploadFile("rain.txt", "It rained on.\n".repeat(lineCount));
    await site.expectTotals(3 * lineCount, 3);
  }
  await page.reload();
  await site.expectTotals(3 * 182_000, 3);
  await expect(page.getByRole("button", { name: "Review" })).toBeVisible();
  await page.goBack();
  await site.expectTotals(3 * 181_000, 3);
});

test("a view's inputs outlive a reload", async ({ site, page }) => {
  await site.openView("Authorship");
  await page.getByLabel("A new sample").fill("Shall I die? Shall I fly?");
  await expect(page.getByTestId("comparison")).toContainText("6 words");
  await page.reload();
  await expect(page.getByLabel("A new sample")).toHaveValue("Shall I die? Shall I fly?");
  await expect(page.getByTestId("comparison")).toContainText("6 words");
});

test("the page works where the browser blocks its storage", async ({ site, page }) => {
  await page.addInitScript(() => {
    Object.defineProperty(window, "sessionStorage", {
      get() {
        throw new DOMException("blocked", "SecurityError");
      },
    });
  });
  await page.reload();
  await site.uploadFile("trees.csv", "oak,5\nash,3");
  await site.expectTotals(8, 2);
});
