import { readFileSync } from "node:fs";
import { expect, test } from "../site.js";

const MOTHS = readFileSync("tests/fixtures/files/moths.csv", "utf8");
const TREE_COUNTS = "oak 5\nash 3\nelm 1\nyew 1";

test.beforeEach(async ({ site }) => {
  await site.open();
  await site.expectTotals(884_647, 31_534);
});

test("the butterflies and the impossible counts load", async ({ site, page }) => {
  await site.openExample("butterflies");
  await expect(site.answer).toContainText(/about (7\d|8\d) new species/);
  await expect(site.input).toHaveValue(/Corbet/);
  await site.openExample("Impossible");
  await site.expectTotals(400, 200);
  await expect(page.getByTestId("note")).toContainText("the smallest γ that works is 8.97");
});

for (const [format, text, individuals, types] of [
  ["running text", "The owl and the cat, and THE moon.", 8, 5],
  ["labels and counts", TREE_COUNTS, 10, 4],
  ["labels and counts", "  6 oak\n  3 ash\n  1 elm", 10, 3],
  ["a list of counts", "5\n3\n1\n1\n1", 11, 5],
  ["a frequency table", "1 30\n2 12\n7 1", 61, 43],
] as const) {
  test(`a paste of ${types} types is read as ${format}`, async ({ site, page }) => {
    await site.pasteData(text);
    await site.expectTotals(individuals, types);
    await expect(page.getByLabel("Read as").locator("option:checked")).toHaveText(format);
  });
}

test("a paste replaces an untouched example or a previewed file, and is inserted into edited text", async ({ site }) => {
  await site.input.click();
  await site.pasteData(TREE_COUNTS);
  await site.expectTotals(10, 4);
  await site.pasteData("\nfir 2");
  await site.expectTotals(12, 5);
  await site.uploadFile("moths.csv", MOTHS);
  await expect(site.input).toHaveValue(MOTHS);
  await site.input.click();
  await site.pasteData(TREE_COUNTS);
  await site.expectTotals(10, 4);
});

test("a format override applies until the data is replaced", async ({ site, page }) => {
  await site.input.fill("1 5\n2 3\n3 1");
  await site.expectTotals(14, 9);
  await page.getByLabel("Read as").selectOption("labels and counts");
  await site.expectTotals(9, 3);
  await page.getByLabel("Counting").selectOption("species");
  await expect(site.answer).toContainText("species");
  await site.input.fill("1 30\n2 12\n7 1");
  await site.expectTotals(61, 43);
});

test("a table with multiple candidate count columns prompts for one", async ({ site, page }) => {
  await site.input.fill("tree,count,reads\noak,5,1\nash,3,0\nelm,1,2");
  await expect(page.getByTestId("reading-question")).toContainText("Choose a reading");
  await page.getByRole("combobox", { name: /^Counts/ }).selectOption("column 3 (reads)");
  await site.expectTotals(3, 2);
});

test("an uploaded file is read, and can be edited", async ({ site }) => {
  await site.uploadFile("moths.csv", Buffer.from(`\ufeff${MOTHS}`, "utf16le"));
  await site.expectTotals(120, 14);
  await expect(site.input).toHaveValue(MOTHS);
  await site.input.press("ControlOrMeta+End");
  await site.input.pressSequentially("Old Lady,12");
  await site.expectTotals(132, 15);
});

test("a dropped file is read", async ({ site, page }) => {
  const dataTransfer = await page.evaluateHandle((text) => {
    const transfer = new DataTransfer();
    transfer.items.add(new File([text], "moths.csv"));
    return transfer;
  }, MOTHS);
  await site.answer.dispatchEvent("drop", { dataTransfer });
  await site.expectTotals(120, 14);
});

test("a large file or paste is counted in full and shown only as a preview", async ({ site }) => {
  const line = "It rained, and it rained on.\n";
  await site.uploadFile("rain.txt", line.repeat(400_000));
  await site.expectTotals(2_400_000, 4);
  await expect(site.input).toHaveValue("");
  await expect(site.input).toHaveAttribute("placeholder", /^It rained/);

  await site.pasteData(line.repeat(50_000));
  await site.expectTotals(300_000, 4);
  await expect(site.input).toHaveValue("");
});

test("invalid input reports its line number and is preserved, and correcting it clears the error", async ({ site, page }) => {
  const invalidInput = "oak 5\nash 3\nelm -1";
  await site.input.fill(invalidInput);
  await expect(site.error).toContainText("line 3. “-1” is negative");
  await expect(site.input).toHaveValue(invalidInput);
  await expect(page.getByTestId("copy-link")).toBeDisabled();
  await site.input.press("Backspace");
  await site.input.press("Backspace");
  await site.input.press("2");
  await site.expectTotals(10, 3);
  await expect(site.error).toBeHidden();
});

test("HTML in file names and cells is escaped", async ({ site, page }) => {
  await site.uploadFile("<i>name</i>.csv", "<i>tree</i>,count\noak,5\nash,<i>3</i>\nelm,1\n");
  await expect(site.error).toContainText("“<i>3</i>”");
  await expect(page.getByText("<i>name</i>.csv")).toBeVisible();
  await expect(page.locator("i")).toHaveCount(0);
});

test("no request contains the data or goes to another origin", async ({ site, page, context }) => {
  const requests: string[] = [];
  context.on("request", (request) => requests.push(`${request.method()} ${request.url()}`));
  await page.reload();
  await site.expectTotals(884_647, 31_534);
  await expect(site.offlineStatus).toBeVisible();
  const { origin } = new URL(site.url);
  expect(requests.some((request) => request.includes("_bg.wasm"))).toBe(true);
  expect(requests.filter((request) => !request.replace("blob:", "").startsWith(`GET ${origin}/`))).toEqual([]);

  requests.length = 0;
  await site.input.fill(TREE_COUNTS);
  await site.expectTotals(10, 4);
  await site.copyLink();
  // A worker that is replaced for being slow starts from a blob, which is no network request.
  expect(requests.filter((request) => !/^GET (blob:.*|.*icon\.svg|.*offline\.js)$/.test(request))).toEqual([]);
});

test("undo does not restore earlier input after an example is loaded", async ({ site }) => {
  await site.input.fill(TREE_COUNTS);
  await site.openExample("butterflies");
  await expect(site.input).toHaveValue(/Corbet/);
  const example = await site.input.inputValue();
  for (let press = 0; press < 3; press++) await site.input.press("ControlOrMeta+z");
  await expect(site.input).toHaveValue(example);
});
