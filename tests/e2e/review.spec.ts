// Tests how the user corrects format detection: the disambiguation prompt, the buttons on errors and notes, and the Review dialog.

import { AxeBuilder } from "@axe-core/playwright";
import type { Locator, Page } from "@playwright/test";
import { expect, test } from "../site.js";

const AMBIGUOUS = "tree,count,reads\noak,5,1\nash,3,0\nelm,1,2";
const TREES = "site,name,variety,count\nnorth,oak,red,5\nnorth,oak,white,3\nsouth,elm,white,1\nsouth,oak,red,2\nTotal,,,11";
const KRAKEN = [
  [100, 10, 0, "R", 1, "root"],
  [100, 10, 0, "D", 2, "  Bacteria"],
  [70, 7, 1, "G", 561, "    Escherichia"],
  [40, 4, 4, "S", 562, "      Escherichia coli"],
  [20, 2, 2, "S", 564, "      Escherichia fergusonii"],
  [30, 3, 0, "G", 1386, "    Bacillus"],
  [30, 3, 3, "S", 1423, "      Bacillus subtilis"],
].map(([percent, ...cells]) => `${Number(percent).toFixed(2)}\t${cells.join("\t")}\n`).join("");

async function openReview(page: Page): Promise<Locator> {
  await page.getByRole("button", { name: "Review" }).click();
  return page.getByTestId("review");
}

function getMenu(scope: Locator, label: string): Locator {
  return scope.getByRole("combobox", { name: label, exact: true });
}

function getRoleMenu(review: Locator, position: number): Locator {
  return review.getByRole("combobox", { name: new RegExp(`^Role of column ${position}\\b`) });
}

async function expectSelected(menu: Locator, option: string): Promise<void> {
  await expect(menu.locator("option:checked")).toHaveText(option);
}

/** Focuses `menu` and selects `option`, then asserts that the focus and the selection persist after the data is parsed again. */
async function selectOption(menu: Locator, option: string): Promise<void> {
  await menu.focus();
  await menu.selectOption({ label: option });
  await menu.page().evaluate(() => new Promise(requestAnimationFrame));
  await menu.page().locator(".results:not([data-working])").waitFor();
  await expect(menu).toBeFocused();
  await expectSelected(menu, option);
}

test.beforeEach(async ({ site }) => {
  await site.open();
  await site.expectTotals(884_647, 31_534);
});

test("an ambiguous table shows a prompt instead of the answer, and Reset restores the prompt", async ({ site, page }) => {
  await site.input.fill(AMBIGUOUS);
  const choices = page.getByTestId("reading-question").getByRole("button");
  await expect(choices).toHaveText([/^9 items, 3 kinds.*column 2 \(count\)/, /^3 items, 2 kinds.*column 3 \(reads\)/]);
  await expect(site.answer).toBeHidden();
  await expect(site.error).toBeHidden();
  await expect(page.getByTestId("copy-link")).toBeDisabled();
  await choices.last().press("Enter");
  await site.expectTotals(3, 2);
  await expect(page.getByRole("region", { name: "Results" })).toBeFocused();

  await page.getByRole("button", { name: "Reset" }).click();
  await expect(choices).toHaveCount(2);
  const review = await openReview(page);
  await review.getByTestId("reading-question").getByRole("button").first().click();
  await expect(review.getByTestId("review-outcome")).toContainText("9 items");
  await expectSelected(getRoleMenu(review, 2), "Counts");
});

for (const [input, button, individuals, types] of [
  ["species,a,b,c\noak,5,1,2\nash,+,0,1\nelm,1,2,0", "Read as presence in units", 7, 3],
  ["species,cover (%)\noak,50\nash,35\nelm,15", "Read as labels and counts", 100, 3],
  ["species,count\noak,5\nash,+\nelm,2", "Take missing counts as 1", 8, 3],
  ["species,count\noak,5\nash,\nelm,2", "Take missing counts as 0", 7, 2],
  ["species,count\noak,5\nash,3\nTotal,9", "Count it: it is no total", 17, 3],
] as const) {
  test(`an error is fixed by “${button}”`, async ({ site }) => {
    await site.input.fill(input);
    await site.error.getByRole("button", { name: button }).click();
    await site.expectTotals(individuals, types);
    await expect(site.error).toBeHidden();
  });
}

test("a count above 1 after 40,000 binary rows offers both the matrix and the incidence format", async ({ site }) => {
  const rows = Array.from({ length: 40_000 }, (_, row) => `sp${row},1,0,${row % 2},0\n`);
  await site.uploadFile("late.csv", `species,a,b,c,d\n${rows.join("")}last,2,0,0,0\n`);
  await expect(site.error.getByRole("button")).toHaveText(["Read as a matrix of counts", "Read as presence in units"]);
  await site.error.getByRole("button").first().click();
  await site.expectTotals(60_002, 40_001);
});

test("notes show buttons instead of command-line flags", async ({ site, page }) => {
  await site.input.fill("50 31 2 12 9 1 1 4 1");
  await expect(page.getByTestId("note").filter({ hasText: "less likely" })).not.toContainText("--");
  await site.input.fill("<html><body><p>The owl and the cat.</p></body></html>");
  await site.expectTotals(5, 4);
  const note = page.getByTestId("note").filter({ hasText: "HTML tags" });
  await expect(note).toHaveClass(/footnote/);
  await expect(note).not.toContainText("--");
  await note.getByRole("button", { name: "Count them too" }).click();
  await expect(site.answer).not.toHaveAttribute("data-individuals", "5");
  await selectOption(getMenu(await openReview(page), "Markup"), "left out");
  await site.expectTotals(5, 4);
});

test("Review marks excluded rows and columns, and changes column roles", async ({ site, page }) => {
  await site.input.fill(TREES);
  await site.expectTotals(11, 2);
  const review = await openReview(page);
  expect((await review.boundingBox())!.width).toBeGreaterThan(0.95 * page.viewportSize()!.width);
  await expect(review.getByRole("rowheader", { name: /^6/ })).toContainText("Left out as a total");
  await expectSelected(getRoleMenu(review, 3), "Left out");
  await expect(review.getByRole("cell", { name: "red" }).first()).toHaveCSS("text-decoration-line", "line-through");

  await selectOption(getRoleMenu(review, 3), "Part of the label");
  await expect(review.getByTestId("review-outcome")).toContainText("3 kinds");
  await selectOption(getRoleMenu(review, 1), "Samples");
  await selectOption(getMenu(review, "Sample"), "south");
  await site.expectTotals(3, 2);
  await page.keyboard.press("Escape");
  await expect(review).toBeHidden();
  await expect(page.getByRole("button", { name: "Review" })).toBeFocused();
});

test("row filters can be added and removed, including one that matches no row", async ({ site, page }) => {
  await site.input.fill(TREES.replace(/\nTotal.*/, ""));
  await site.expectTotals(11, 2);
  const review = await openReview(page);
  const addCondition = async (column: string, operator: string, value: string): Promise<void> => {
    await getMenu(review, "Count only rows where").selectOption({ label: column });
    await getMenu(review, "Operator").selectOption({ label: operator });
    await review.getByLabel("Value").fill(value);
    await page.keyboard.press("Enter");
  };
  await addCondition("column 1 (site)", "=", "south");
  await site.expectTotals(3, 2);
  await expect(review.getByLabel("Value")).toBeFocused();
  await expect(review.getByRole("rowheader", { name: "fails the conditions" })).toHaveCount(2);
  await addCondition("column 3 (variety)", "≠", "red");
  await site.expectTotals(1, 1);
  await addCondition("column 2 (name)", "=", "<i>yew</i>");
  await expect(review.getByTestId("data-error")).toContainText("<i>yew</i>");
  await review.getByRole("button", { name: "Remove the condition name = “<i>yew</i>”" }).click();
  await review.getByRole("button", { name: "Remove the condition site" }).click();
  await site.expectTotals(4, 2);
});

test("a taxonomic rank can be selected in the data panel", async ({ site, page }) => {
  await site.input.fill(KRAKEN);
  await site.expectTotals(9, 3);
  await expect(page.getByTestId("note").filter({ hasText: "another taxonomic rank" })).toHaveClass(/footnote/);
  const rank = getMenu(page.getByRole("main"), "Rank");
  await expectSelected(rank, "species");
  await selectOption(rank, "genus");
  await site.expectTotals(10, 2);
});

test("an invalid role, delimiter or format can be reverted from the same menu", async ({ site, page }) => {
  await site.input.fill("species,count\noak,5\nash,3\nelm,1");
  await site.expectTotals(9, 3);
  const review = await openReview(page);
  const outcome = review.getByTestId("review-outcome");
  for (const [menu, invalidOption, validOption] of [
    [getRoleMenu(review, 1), "Left out", "Labels"],
    [getRoleMenu(review, 1), "Samples", "Labels"],
    [getMenu(review, "Delimiter"), "semicolon", "comma"],
    [getMenu(review, "Read as"), "a frequency table", "labels and counts"],
    [getMenu(review, "Header rows"), "5", "1"],
  ] as const) {
    await selectOption(menu, invalidOption);
    await expect(outcome.getByTestId("data-error")).toBeVisible();
    await expect(getRoleMenu(review, 2)).toBeVisible();
    await selectOption(menu, validOption);
    await expect(outcome).toContainText("9 individuals");
  }
  await selectOption(getRoleMenu(review, 1), "Counts");
  await expect(outcome.getByTestId("data-error")).toBeVisible();
  await review.getByRole("button", { name: "Reset" }).click();
  await expect(outcome).toContainText("9 individuals");
  await expectSelected(getRoleMenu(review, 1), "Labels");
});

test("a workbook's menus remain available after an invalid encoding is selected", async ({ site, page }) => {
  await page.getByTestId("file-input").setInputFiles("tests/fixtures/files/wood.xlsx");
  await site.expectTotals(10, 4);
  const review = await openReview(page);
  await selectOption(getMenu(review, "Encoding"), "Greek");
  await expect(site.error).toContainText("encoding");
  await expect(getMenu(review, "Sheet")).toBeVisible();
  await expect(review).toContainText("the last one that was read");
  await getMenu(review, "Encoding").selectOption("automatic");
  await expect(site.error).toBeHidden();
});

test("Review marks the omitted rows and columns of a large table, and escapes HTML", async ({ site, page }) => {
  const formatRow = (name: string, getCell: (column: number) => string | number): string =>
    [name, ...Array.from({ length: 99 }, (_, column) => getCell(column))].join(",");
  const body = Array.from({ length: 80 }, (_, row) => formatRow(`<i>oak ${row}</i>`, (column) => (row * column) % 3));
  const header = formatRow("species", (column) => `<i>plot ${column}</i>`);
  await site.uploadFile("wide.csv", [header, ...body, "# checked", body[1].replace("oak", "ash")].join("\n"));
  await expect(site.answer).not.toHaveAttribute("data-individuals", "884647");
  const review = await openReview(page);
  await expect(review).toContainText("Only 80 of the 100 columns are shown");
  await expect(review.getByTestId("row-gap")).toHaveCount(1);
  await expect(review.getByRole("rowheader", { name: /^82/ })).toContainText("Left out as");
  await selectOption(getRoleMenu(review, 100), "Left out");
  expect(await review.getByRole("group").evaluate((scroller) => scroller.scrollLeft)).toBeGreaterThan(0);
  await expect(page.locator("i")).toHaveCount(0);
});

for (const [colorScheme, width] of [["light", 1280], ["dark", 360]] as const) {
  test(`the prompt and Review have no axe violations, ${colorScheme} at ${width} px`, async ({ site, page }) => {
    await page.emulateMedia({ colorScheme, reducedMotion: "reduce" });
    await page.setViewportSize({ width, height: 900 });
    const runAudit = async (): Promise<void> => {
      // The colour transition after parsing must finish before axe measures contrast.
      await site.waitForTransitions();
      const { violations } = await new AxeBuilder({ page }).setLegacyMode().analyze();
      expect.soft(violations.map(({ id, nodes }) => `${id}: ${nodes.map((node) => node.target.join()).join("; ")}`)).toEqual([]);
      const overflows = await page.locator("html, dialog").evaluateAll((elements) => elements.map((element) => element.scrollWidth - element.clientWidth));
      expect.soft(Math.max(...overflows)).toBe(0);
    };
    await site.input.fill(AMBIGUOUS);
    await page.getByTestId("reading-question").waitFor();
    await runAudit();
    const review = await openReview(page);
    await runAudit();
    await review.getByRole("button", { name: "Done" }).click();
    await site.input.fill(TREES);
    await site.expectTotals(11, 2);
    await openReview(page);
    await runAudit();
  });
}
