// Tests the views that explain the estimates: Model, Bounds and the lesson.

import { expect, test } from "../site.js";

test("Model plots the fits, the rates and the LP atoms, and updates with t", async ({ site, page }) => {
  await site.open("#v=1&view=model&example=shakespeare");
  await expect(page.getByTestId("model")).toContainText("α = −0.3973 and decay q = 0.9912");
  await expect(site.getChart("spectrum")).toContainText("Residuals");
  for (const label of ["Fisher", "Discrete", "Floor", "Endless, near 0", "g at 1×"]) {
    await expect(site.getChart("rates")).toContainText(label);
  }
  await site.effort.fill("inf");
  await expect(page.getByTestId("chart-rates")).toContainText("At ∞ there is no ceiling");
  await site.input.fill("x n_x\n2 90\n3 50\n9 4");
  await expect(page.getByTestId("model")).toContainText("scaled to the singletons, and there are none");
  await expect(site.getChart("spectrum")).toContainText("Discrete");
});

test("Bounds explains an infeasible LP, and a button applies feasible settings", async ({ site, page }) => {
  await site.open("#v=1&gamma=1&example=gap");
  await page.getByTestId("lp-trouble").getByRole("button", { name: "Show why" }).click();
  const feasibility = page.getByTestId("feasibility");
  await expect(feasibility).toContainText("The LP is infeasible at K = 10 and γ = 1.");
  await expect(feasibility).toContainText("x = 2, 3 and 4 conflict");
  await expect(site.getChart("cone")).toContainText("All η₃");
  await expect(site.getChart("cone-close")).toContainText("Nearest");
  await page.getByTestId("chart-misses").getByText("Table").click();
  await expect(page.getByTestId("chart-misses").getByRole("row").nth(3)).toHaveText("310010+8.96yes");

  await feasibility.getByRole("button", { name: "K = 3, γ = 0" }).click();
  await expect(feasibility).toContainText(/The LP is feasible at K = 3 .* No population gives your first 3 rows exactly/);
  await expect(page.getByTestId("chart-misses")).toContainText("but none equals it");
  await expect(page.getByTestId("lp-trouble")).toBeHidden();
  await expect(page).toHaveURL(/terms=3&gamma=0/);
  await feasibility.getByRole("button", { name: "K = 2," }).click();
  await expect(page.getByTestId("chart-cone")).toContainText("The cone is drawn for three adjacent rows");
});

test("Bounds plots the cross-validation, and a link preserves a custom μ", async ({ site, page }) => {
  await site.open("#v=1&t=10&view=bounds&example=shakespeare");
  await expect(site.getChart("tuning")).toContainText("Best");
  await site.changeSetting("Price of a miss, μ", "1000");
  await expect(page.getByTestId("chart-mu")).toContainText(/33,8\d\d to 91,9\d\d, with μ = 1,000/);
  await site.openInNewDocument(await site.copyLink());
  await expect(page.getByTestId("chart-tuning")).toContainText("The μ that you set is m = 0.834.");
  await site.input.fill("oak 2\nash 1");
  await expect(page.getByTestId("chart-tuning")).toContainText("too small");
});

test("each lesson step has typeset formulas, a chart of the current data and a link", async ({ site, page }) => {
  await site.open();
  await site.openView("Lesson");
  const lesson = page.getByTestId("lesson");
  for (const [index, chartId] of ["kernels", "spectrum", "series", "damping", "extremes", "cone", "tuning", "grids"].entries()) {
    if (index > 0) await lesson.getByRole("button", { name: "Next" }).click();
    await expect(site.getChart(chartId)).toBeVisible();
    await expect(lesson.locator("math[display=block]").first()).toBeVisible();
    await expect(lesson).not.toContainText(/[$\\]/);
  }
  await expect(lesson).toContainText(/From \d+ rates on/);
  await page.goBack();
  await expect(site.getChart("tuning")).toBeVisible();

  await lesson.getByLabel("Price of a miss").fill("500");
  await expect(lesson).toContainText("with μ = 500");

  await page.getByRole("button", { name: "3. The series" }).click();
  await site.input.fill("x n_x\n1 40\n2 9\n3 4\n7 1");
  await site.effort.fill("2");
  await expect(lesson).toContainText("the sums begin 80; 44; 76; 76");
  await lesson.getByRole("button", { name: "Link to this step" }).click();
  await expect(page).toHaveURL(/view=lesson&step=series&d=/);
  await site.openInNewDocument(page.url());
  await expect(lesson.getByRole("heading", { name: "A series that explodes" })).toBeInViewport();
  await expect(lesson).toContainText("the sums begin 80; 44; 76; 76");
});
