import { expect, test, VIEWS } from "../site.js";

/** A sequence in which each block of 100 records has 20 labels that occur in no other block. */
const DRIFTING_LABELS = Array.from({ length: 1000 }, (_, index) => `site${Math.floor(index / 100)}-${(index * 7) % 20}`);

test.beforeEach(async ({ site }) => {
  await site.open();
  await site.expectTotals(884_647, 31_534);
});

test("Methods lists every method and updates with t", async ({ site, page }) => {
  await site.openView("Side by side");
  const rows = page.getByTestId("methods").getByRole("listitem");
  await expect(rows).toHaveCount(9);
  await expect(rows.filter({ hasText: "Raw series (Good" })).toContainText("11,486 ± 175");
  await expect(rows.filter({ hasText: "Chao1" })).toContainText("The method of iNEXT");
  await expect(rows.filter({ hasText: "Fisher’s negative" })).toContainText("11,4");
  await expect(rows.first()).toBeInViewport();
  await site.effort.fill("inf");
  await expect(rows.filter({ hasText: "Smoothed Good" })).toContainText("no value at t = ∞");
  await expect(rows.filter({ hasText: "Fisher’s negative" })).toContainText("endlessly many types");
  await expect(rows.filter({ hasText: "Discrete model" }).locator(".figure")).toHaveText(/^[\d,]+$/);
  await site.openView("Forecast");
  await expect(rows).toHaveCount(0);
});

test("Check backtests on random subsamples, resamples on request, and stores the seed in its link", async ({ site, page }) => {
  await site.openView("Check");
  const table = page.getByTestId("check").getByRole("table");
  await expect(page.getByTestId("check")).toContainText(/held what followed in \d of 3 tests/);
  await expect(page.getByTestId("chart-check").locator("svg")).toContainText(["Followed", "Followed", "Followed"]);
  const first = (await table.textContent())!;
  await page.getByRole("button", { name: "Draw other parts" }).click();
  await expect(table).not.toHaveText(first);
  const [second, link] = [(await table.textContent())!, await site.copyLink()];
  expect(link).toContain("&seed=1&view=check&");

  await site.openInNewDocument(link);
  await expect(table).toHaveText(second);
});

test("Check updates when the data changes while it is open or closed, and reports data that it cannot test", async ({ site, page }) => {
  await site.openView("Check");
  await site.openExample("butterflies");
  await expect(page.getByText("The table is cut off too early").first()).toBeVisible();
  await site.openView("Forecast");
  await site.input.fill("oak 1");
  await site.expectTotals(1, 1);
  await site.openView("Check");
  await expect(page.getByTestId("check")).toContainText("This data cannot be tested.");
});

test("ordered records default to the sequential model, which can be switched, and a link preserves the order and the model", async ({ site, page }) => {
  await expect(page.getByRole("radiogroup")).toBeHidden();
  await site.input.fill(DRIFTING_LABELS.join("\n"));
  await site.expectTotals(1000, 200);
  await site.openView("Check");
  await expect(page.getByRole("radio", { name: "The records go on" })).toBeChecked();
  await expect(site.answer).toContainText(/about \d\d\d new kinds/);
  await expect(page.getByTestId("check")).toContainText("From the first 51%");
  const sequentialAnswer = (await site.answer.textContent())!;

  await page.getByRole("radio", { name: "More of the same mix" }).check();
  await expect(site.answer).not.toHaveText(sequentialAnswer);
  await expect(page.getByTestId("note").filter({ hasText: "come in clumps" })).toContainText("too low");
  await expect(page.getByTestId("check")).toContainText("From a random half");

  const link = await site.copyLink();
  await site.openInNewDocument(link);
  await expect(page.getByRole("radio", { name: "More of the same mix" })).toBeChecked();
  await page.getByRole("radio", { name: "The records go on" }).check();
  await expect(site.answer).toHaveText(sequentialAnswer);
  await page.getByLabel("Counting").selectOption({ label: "species" });
  await expect(site.answer).toContainText("new species");
  await expect(page.getByTestId("check")).toContainText("From the first 51%");
});

test("sorted records and anomalous counts produce a note with advice", async ({ site, page }) => {
  for (const [text, advice] of [
    [[...DRIFTING_LABELS].sort().join("\n"), "give it in the order in which it was seen"],
    ["x n_x\n1 9000\n2 12", "If duplicates were removed"],
    ["x n_x\n2 90\n3 50\n4 30\n9 4", "Use the original counts"],
    ["oak 5\nash 1", "ask again when you have more"],
  ]) {
    await site.input.fill(text);
    await expect(page.getByTestId("note").filter({ hasText: advice })).toBeVisible();
    await expect(page.getByRole("radiogroup")).toBeHidden();
  }
});

test("no view overflows horizontally at 360 px", async ({ site, page }) => {
  await page.setViewportSize({ width: 360, height: 700 });
  for (const view of VIEWS) {
    await site.openView(view);
    await expect(page.locator("#view").locator("svg, td, li").first()).toBeVisible();
    await expect.poll(() => page.evaluate(() => document.documentElement.scrollWidth)).toBe(360);
  }
});

test("a view is computed only while it is open, and after the answer", async ({ site, page }) => {
  await site.openView("Model");
  await site.waitUntilIdle();
  const requestKinds = await page.workers()[0].evaluateHandle(() => {
    const requestKinds: string[] = [];
    // A request's first byte is 0 if it loads data. Otherwise its second byte is the number of batches of queries.
    self.addEventListener("message", ({ data: [bytes] }: MessageEvent<[Uint8Array]>) => {
      requestKinds.push(bytes[0] === 0 ? "load" : `batches: ${bytes[1]}`);
    });
    return requestKinds;
  });
  await site.openExample("butterflies");
  await expect(page.getByTestId("model")).toContainText("on 24 rows");
  await site.effort.fill("2");
  await site.waitUntilIdle();
  await site.openView("Check");
  await site.waitUntilIdle();
  await site.effort.fill("3");
  await expect(site.answer).toContainText("3×");
  await site.waitUntilIdle();
  // These are the new data; Model; the answer and then Model at t = 2; Check; and the answer alone at t = 3.
  expect(await requestKinds.jsonValue()).toEqual(["load", "batches: 1", "batches: 2", "batches: 1", "batches: 1"]);
});
