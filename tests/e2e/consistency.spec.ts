// Tests that no result is stale, and that no input is half applied.

import type { Page } from "@playwright/test";
import { createFile, expect, test } from "../site.js";

function generatePicardMetrics(singletonCount: number): string {
  const pairCount = singletonCount + 2 * 30 + 3 * 10;
  return [
    "## METRICS CLASS\tpicard.sam.DuplicationMetrics",
    "LIBRARY\tUNPAIRED_READS_EXAMINED\tREAD_PAIRS_EXAMINED\tREAD_PAIR_DUPLICATES\tREAD_PAIR_OPTICAL_DUPLICATES",
    `library\t0\t${pairCount}\t50\t0`,
    "",
    "## HISTOGRAM\tjava.lang.Double",
    "BIN\tCoverageMult\tall_sets\tnon_optical_sets",
    ...[singletonCount, 30, 10].map((setCount, index) => `${index + 1}.0\t${1 + index / 2}\t${setCount}\t${setCount}`),
  ].join("\n");
}

/** Makes the worker ignore requests, as if it were busy. */
function stallWorker(page: Page): Promise<void> {
  return page.workers()[0].evaluate(() => void (self.onmessage = null));
}

test.beforeEach(async ({ site }) => {
  await site.open();
  await site.waitUntilIdle();
});

test("after Clear or an error there is no answer, and nothing to export", async ({ site, page }) => {
  for (const removeData of [() => page.getByRole("button", { name: "Clear" }).click(), () => site.input.fill("oak 5\nash -3\nelm 2")]) {
    await site.openExample("butterflies");
    await expect(site.answer).toContainText("species");
    await removeData();
    await expect(site.answer).toBeHidden();
    await expect(page.locator("main svg, .totals li")).toHaveCount(0);
    await expect(page.getByTestId("copy-link")).toBeDisabled();
    await expect(await site.revealExportButton("Report (JSON)")).toBeDisabled();
  }
});

test("slow work shows its progress and blocks exports, and can be cancelled and retried", async ({ site, page }) => {
  const chart = page.getByTestId("chart-series");
  await chart.getByText("Table and export").click();
  await stallWorker(page);
  await site.effort.fill("10");
  await expect(page.getByTestId("progress")).toContainText("Computing…");
  await expect(chart.getByRole("button", { name: "CSV" })).toBeDisabled();
  await page.getByRole("button", { name: "Cancel" }).click();
  await expect(site.answer).toBeHidden();
  await expect(site.input).toHaveValue(/Shakespeare/);
  await page.getByRole("button", { name: "Try again" }).click();
  await expect(site.answer).toContainText(/about 5\d,000 new words/);
});

test("number fields accept what the page prints", async ({ site, page }) => {
  await site.effort.fill("2×");
  await expect(site.amount).toHaveValue("1,769,294");
  await site.amount.fill("8,846,470");
  await expect(site.effort).toHaveValue("10");
  await expect(site.answer).toContainText(/about 5\d,000 new words/);
  await site.effort.fill("1,200");
  await expect(site.answer).toContainText("1,200×");
  await site.openView("Plan");
  await page.getByLabel("Target", { exact: true }).pressSequentially("5,000,000");
  await expect(page.getByTestId("plan-answer")).toContainText("For 5,000,000 new words");
});

test("a refused value drives nothing, not even through its valid prefix", async ({ site, page }) => {
  await site.effort.press("ControlOrMeta+a");
  await site.effort.pressSequentially("25,0");
  await expect(page.getByRole("alert").filter({ hasText: "1 stays in use" })).toBeVisible();
  await expect(site.answer).toContainText("Double your data");
  await expect(page.getByTestId("copy-link")).toBeDisabled();
  await site.slider.press("ArrowRight");
  await expect(site.effort).toHaveValue("1.1");

  await site.openView("Plan");
  const target = page.getByLabel("Target", { exact: true });
  await target.pressSequentially("5,00");
  await target.press("Enter");
  await expect(page.getByTestId("plan-answer")).toBeHidden();
  await expect(await site.revealExportButton("Report (JSON)")).toBeDisabled();
  expect(page.url()).not.toContain("target");
  await site.openView("Forecast");
  await expect(page.getByTestId("copy-link")).toBeEnabled();
});

test("K and γ stay with the data for which they were set", async ({ site, page }) => {
  await site.changeSetting("Rows used, K", "3");
  await site.changeSetting("Allowance, γ", "0");
  await site.openExample("butterflies");
  await expect(site.getChart("series")).toContainText("K = 9");
  await expect(page.getByLabel("Allowance, γ")).toBeEmpty();
  await page.goBack();
  await expect(site.getChart("series")).toContainText("K = 3");
});

test("two Picard files open separately", async ({ site, page }) => {
  await page.getByTestId("file-input").setInputFiles([200, 300].map((count) => createFile(`lane${count}.txt`, generatePicardMetrics(count))));
  await site.expectTotals(290, 240);
  await expect(site.error).toBeHidden();
  await expect(page.getByTestId("each-sample").getByRole("row")).toContainText(["Sample", "lane200.txt290240", "lane300.txt390340"]);
  await site.selectSample("lane300.txt");
  await site.expectTotals(390, 340);
  await site.openInNewDocument(await site.copyLink());
  await expect(page.getByTestId("displayed-sample")).toHaveText("“lane300.txt”, one of 2 samples");
  await expect(page.getByRole("option", { name: "pooled" })).toHaveCount(0);
});

test("changing the noun or copying a link does not read the file again", async ({ site, page }) => {
  await site.uploadFile("trees.csv", "oak,5\nash,3\nelm,1\n");
  await site.expectTotals(9, 3);
  await page.workers()[0].evaluate(() => Reflect.deleteProperty(self, "FileReaderSync"));
  await page.getByLabel("Counting").selectOption("objects");
  await expect(page.getByTestId("unit")).toHaveText("objects");
  await site.copyLink();
  await site.waitUntilIdle();
  await expect(site.error).toBeHidden();
  await site.expectTotals(9, 3);
});
