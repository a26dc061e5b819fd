import { gzipSync } from "node:zlib";
import type { Page } from "@playwright/test";
import { createFile, expect, test } from "../site.js";

const SITES = ",north,south,east\noak,5,1,0\nash,3,0,2\nelm,1,2,0\nyew,0,1,0\n";

function selectMenuOption(page: Page, menu: string, option: string): Promise<string[]> {
  return page.locator("label", { has: page.getByText(menu, { exact: true }) }).locator("select").selectOption(option);
}

test.beforeEach(async ({ site }) => {
  await site.open();
  await site.expectTotals(884_647, 31_534);
});

test("a matrix is previewed and pooled, and its samples can be listed or selected individually", async ({ site, page }) => {
  await site.input.fill(SITES);
  await site.expectTotals(15, 4);
  await expect(page.getByTestId("first-rows").getByRole("columnheader").nth(2)).toHaveText("north → counts");
  await site.openView("Each sample");
  const south = page.getByTestId("each-sample").getByRole("row", { name: /^south/ });
  await expect(south).toContainText(/south432\d/);
  const initialText = await south.innerText();
  await site.effort.fill("10");
  await expect(south).not.toHaveText(initialText, { useInnerText: true });
  await selectMenuOption(page, "Sample", "south");
  await site.expectTotals(4, 3);
  await selectMenuOption(page, "Sample", "all 3, pooled");
  await page.getByText("More on reading it").click();
  await selectMenuOption(page, "Counts from", "column 3 (south)");
  await site.expectTotals(6, 4);
});

test("an alternative interpretation of the input can be selected", async ({ site, page }) => {
  await site.input.fill(SITES);
  await selectMenuOption(page, "Laid out as", "samples by types");
  await site.expectTotals(15, 3);
  await site.input.fill("50 31 2 12 9 1 1 4 1");
  await site.expectTotals(111, 9);
  await page.getByRole("button", { name: "Read it that way" }).click();
  await site.expectTotals(61, 8);
});

test("records can be read as incidence data, which a link preserves", async ({ site, page }) => {
  await site.input.fill("trap,species,n\nA,oak,4\nA,ash,2\nB,oak,1\nB,elm,1\nC,oak,1\n");
  await site.expectTotals(9, 3);
  await page.getByText("More on reading it").click();
  await selectMenuOption(page, "Units", "column 1 (trap)");
  await site.expectTotals(5, 3);
  await expect(site.amount).toHaveValue("3");
  await expect(page.getByTestId("unit")).toHaveText("sampling units");
  const answer = await site.answer.innerText();
  await site.openInNewDocument(await site.copyLink());
  await expect(site.answer).toHaveText(answer, { useInnerText: true });
  await expect(site.input).toHaveValue(/# units: 3/);
});

test("a worksheet can be selected, and a parse error reports its row", async ({ site, page }) => {
  await page.getByTestId("file-input").setInputFiles("tests/fixtures/files/wood.xlsx");
  await site.expectTotals(10, 4);
  await selectMenuOption(page, "Sheet", "Slip");
  await expect(site.error).toContainText("row 4");
  await selectMenuOption(page, "Sheet", "Visits");
  await site.expectTotals(5, 3);
});

test("multiple files can be pooled or selected individually", async ({ site, page }) => {
  const input = page.getByTestId("file-input");
  await input.setInputFiles([createFile("a.json", Buffer.from('{"oak": 5, "ash": 1}')), createFile("b.gz", gzipSync("oak 2\nelm 4"))]);
  await site.expectTotals(12, 3);
  await input.setInputFiles([createFile("a.txt", Buffer.from("5\n3\n1")), createFile("b.txt", Buffer.from("2\n2"))]);
  await site.expectTotals(9, 3);
  await expect(site.error).toBeHidden();
  await expect(page.getByTestId("displayed-sample")).toHaveText("“a.txt”, one of 2 samples");
  await expect(page.getByTestId("note").filter({ hasText: "cannot be pooled" })).toBeVisible();
  await expect(page.getByTestId("each-sample").getByRole("row", { name: /^a.txt/ })).toContainText(/a.txt931/);
  await selectMenuOption(page, "Sample", "b.txt");
  await site.expectTotals(4, 2);
});

test("text in a legacy encoding is parsed once the encoding is selected, and can be counted as n-grams", async ({ site, page }) => {
  await site.uploadFile("café.txt", Buffer.from("Le café, le CAFÉ et le thé.", "latin1"));
  await expect(site.error).toContainText("not UTF-8");
  await selectMenuOption(page, "Encoding", "Western (Windows)");
  await site.expectTotals(7, 4);
  await page.getByText("More on reading it").click();
  await selectMenuOption(page, "N-grams", "2 at a time");
  await site.expectTotals(6, 5);
});

test("a large file shows a preview and a progress bar, and loading can be cancelled", async ({ site, page }) => {
  const dataTransfer = await page.evaluateHandle(() => {
    const chunk = new Blob([`${"oak,5\nash,3\n".repeat(100_000)}`]);
    const transfer = new DataTransfer();
    transfer.items.add(new File(Array<Blob>(5000).fill(chunk), "huge.csv"));
    return transfer;
  });
  await site.answer.dispatchEvent("drop", { dataTransfer });
  await expect(page.getByTestId("first-rows")).toContainText("oak");
  await expect.poll(() => page.getByRole("progressbar").evaluate((bar: HTMLProgressElement) => bar.value)).toBeGreaterThan(0.002);
  await page.getByRole("button", { name: "Cancel" }).click();
  await expect(page.getByRole("progressbar")).toBeHidden();
  await expect(site.error).toContainText("You cancelled");
  await expect(site.answer).toBeHidden();
  await expect(await site.revealExportButton("Report (JSON)")).toBeDisabled();
  await site.input.fill("oak 5\nash 3");
  await site.expectTotals(8, 2);
});
