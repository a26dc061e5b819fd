// Tests the navigation, the first screen, and enlarged charts.

import { expect, test, VIEWS } from "../site.js";

test.use({ viewport: { width: 1280, height: 720 }, reducedMotion: "reduce" });

test.beforeEach(async ({ site }) => {
  await site.open();
  await site.waitUntilIdle();
});

test("the first screen holds the navigation, the accumulation curve and the whole series chart", async ({ site }) => {
  await expect(site.navigation.getByRole("button")).toHaveText(["Forecast", "Plan", "Samples", "Check", "Methods", "Authorship", "Lesson"]);
  for (const chartId of ["accumulation", "series"]) await expect(site.getChart(chartId)).toBeInViewport({ ratio: 1 });
  await expect(site.getChart("forecast")).toBeVisible();
});

for (const width of [1280, 360]) {
  test(`a view replaces the last one, and the whole navigation stays in view at ${width} px`, async ({ site, page }) => {
    await page.setViewportSize({ width, height: 720 });
    for (const view of VIEWS.slice(1)) {
      await site.openView(view);
      await site.waitUntilIdle();
      await expect(page.getByTestId("chart-accumulation")).toHaveCount(0);
      await expect(page.locator("#view")).toBeInViewport();
      await page.locator("footer").scrollIntoViewIfNeeded();
      await expect(site.navigation.getByRole("button").last()).toBeInViewport({ ratio: 0.99 });
    }
    await site.copyLink();
  });
}

test("the accumulation chart follows the text's reading order, and continues to the answer's total", async ({ site, page }) => {
  // Each of the first 500 words is new, and none of the other 500 is.
  const words = Array.from({ length: 1000 }, (_, index) => `w${(index % 500).toString(26)}${index % 10 === 9 ? "." : ""}`);
  await site.input.fill(words.join(" "));
  await site.expectTotals(1000, 500);
  const chart = page.getByTestId("chart-accumulation");
  await expect(chart.locator(".caption")).toContainText("Heaps");
  await chart.getByText("Table and export").click();
  const rows = await chart.locator("tbody tr").evaluateAll((rows) => rows.map((row) => [...row.children].map((cell) => parseFloat(cell.textContent.replaceAll(",", "")))));
  const observedRows = rows.filter(([size]) => size <= 1000);
  expect(observedRows.length).toBeGreaterThan(10);
  for (const [size, typeCount] of observedRows) expect(typeCount).toBe(Math.min(size, 500));
  expect(rows.at(-1)![0]).toBe(2000);
});

test("an enlarged chart fills the window with large labels, and has its own slider", async ({ site, page }) => {
  const measureLabel = async (scope: string): Promise<number> => (await page.locator(`${scope} svg text`, { hasText: "Terms summed" }).boundingBox())!.height;
  const initialHeight = await measureLabel("[data-testid=chart-series]");
  const button = page.getByTestId("chart-series").getByRole("button", { name: "Enlarge" });
  await button.click();
  const dialog = page.getByRole("dialog");
  await expect.poll(() => measureLabel("dialog")).toBeGreaterThan(1.45 * initialHeight);
  await expect(dialog.locator("svg")).toBeInViewport({ ratio: 0.99 });
  expect((await dialog.locator("svg").boundingBox())!.width).toBeGreaterThan(1200);
  await dialog.getByRole("slider").press("End");
  await page.keyboard.press("Escape");
  await expect(button).toBeFocused();
  await expect(site.effort).toHaveValue("∞");
});
