import { expect, test } from "../site.js";

test.beforeEach(async ({ site }) => {
  await site.open();
  await site.expectTotals(884_647, 31_534);
});

test("the page loads the Shakespeare example and shows its forecast", async ({ site, page }) => {
  await expect(site.answer).toHaveText(/^Double your data and expect about 11,[45]00 new words \(11,\d00 to 11,\d00\)\.$/);
  await expect(page.getByTestId("chart-forecast").locator("svg")).toContainText("Forecast");
  await expect(page.getByTestId("chart-forecast").locator("svg")).toContainText("Raw series");
  await expect(page.getByTestId("chart-series").locator("svg")).toContainText("Euler, K = 9");
  expect(await page.evaluate(() => performance.getEntriesByName("unseen:answer").length)).toBe(1);
});

test("the slider updates the answer and the series chart without redrawing the forecast chart", async ({ site, page }) => {
  const curves = await page.getByTestId("chart-forecast").locator("svg").elementHandle();
  const { width, height } = (await site.slider.boundingBox())!;
  await site.slider.click({ position: { x: 0.497 * width, y: height / 2 } });
  await expect(site.answer).toContainText(/Add 10× as much data \(11× in all\) and expect about 5\d,000 new words/);
  await expect(page.getByTestId("chart-series")).toContainText("signed log");
  await site.slider.press("ArrowRight");
  await expect(site.effort).toHaveValue("11");
  await site.slider.press("End");
  await expect(site.answer).toContainText("at least 30,000 new words (the data sets no ceiling)");
  expect(await curves?.evaluate((svg) => svg.isConnected)).toBe(true);
});

test("t accepts typed values, and an invalid value shows an error", async ({ site, page }) => {
  await site.effort.fill("");
  await site.effort.pressSequentially("0.5");
  await expect(site.answer).toContainText("Add 50% more data and expect about 6,3");
  await site.effort.fill("-2");
  await expect(page.getByText("t must be a number")).toBeVisible();
  await expect(site.answer).toContainText("50% more");
});

test("an infeasible LP reports the minimum feasible γ, and a button applies it", async ({ site, page }) => {
  await site.effort.fill("10");
  await site.changeSetting("Allowance, γ", "0");
  await expect(page.getByTestId("lp-trouble")).toContainText(/infeasible.*smallest γ that works is 0\.38/);
  await expect(site.answer).toContainText("about");

  await site.changeSetting("Rows used, K", "6");
  await site.openView("Side by side");
  await expect(page.getByTestId("methods")).toContainText(/43,64\d to 76,1\d\d/);
  await site.changeSetting("Rows used, K", "");
  await page.getByRole("button", { name: "Use γ = 0.38" }).click();
  await expect(page.getByTestId("lp-trouble")).toBeHidden();
  await expect(page.getByLabel("Allowance, γ")).toHaveValue("0.38");
});

test("chart values are available by keyboard, on hover and in a table", async ({ page }) => {
  const chart = page.getByTestId("chart-series");
  const frame = chart.getByRole("group", { name: "arrow keys" });
  await frame.press("Home");
  await frame.press("ArrowRight");
  await expect(chart.locator("dl")).toContainText("10,033");
  await frame.hover({ position: { x: 1, y: 100 } });
  await expect(chart.locator("dl")).toContainText("14,376");
  await chart.getByText("Table").click();
  await expect(chart.getByRole("row").nth(9)).toContainText("11,441");
});

test("the page supports dark mode and has no horizontal overflow at 360 px", async ({ page }) => {
  const getBackgroundColor = () => page.evaluate(() => getComputedStyle(document.body).backgroundColor);
  const lightBackground = await getBackgroundColor();
  await page.emulateMedia({ colorScheme: "dark" });
  expect(await getBackgroundColor()).not.toBe(lightBackground);
  await page.setViewportSize({ width: 360, height: 700 });
  await expect.poll(() => page.evaluate(() => document.documentElement.scrollWidth)).toBe(360);
});

test("a crashed worker is restarted and the input is preserved", async ({ site, page }) => {
  await site.input.fill("oak 5\nash 3");
  await site.expectTotals(8, 2);
  const crashWorker = async (): Promise<unknown> => {
    const worker = page.workers()[0];
    return Promise.all([worker.waitForEvent("close"), worker.evaluate(() => void setTimeout(() => reportError("a test's crash")))]);
  };
  await crashWorker();
  await expect.poll(() => page.workers().length).toBe(1);
  await site.waitUntilIdle();
  await expect(site.error).toBeHidden();
  await site.expectTotals(8, 2);

  // A second crash on the same request is reported, because the request itself may be the cause.
  await crashWorker();
  await expect(site.error).toContainText("stopped unexpectedly");
  await expect(site.input).toHaveValue("oak 5\nash 3");
  await site.input.press("0");
  await site.expectTotals(35, 2);
});

test("loading new data restarts an unresponsive worker", async ({ site, page }) => {
  await page.workers()[0].evaluate(() => void (self.onmessage = null));
  await site.input.fill("oak 5\nash 3");
  await site.input.fill("oak 5\nash 4");
  await site.expectTotals(9, 2);
});
