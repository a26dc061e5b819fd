import { readFileSync } from "node:fs";
import { createFile, expect, Site, test } from "../site.js";

interface Fixture {
  fragment: string;
  view?: string;
  intervals?: unknown;
  individuals: number;
  types: number;
}

const FIXTURES = JSON.parse(readFileSync("tests/fixtures/links/v1.json", "utf8")) as Fixture[];
const MOTHS = readFileSync("tests/fixtures/files/moths.csv", "utf8");

test("a link restores data and settings in a new browser context, without the labels", async ({ site, page, browser }) => {
  await site.open();
  await site.input.fill(MOTHS);
  await site.expectTotals(120, 14);
  await site.effort.fill("7.5");
  await site.changeSetting("Allowance, γ", "1.5");
  await site.changeSetting("Rows used, K", "6");
  await expect(page.getByTestId("chart-series")).toContainText("K = 6");
  expect(new URL(page.url()).hash).toBe("#v=1&t=7.5&terms=6&gamma=1.5");
  const link = await site.copyLink();
  expect(link).toBe(page.url());

  const restored = new Site(await browser.newPage({ viewport: page.viewportSize() }), link);
  await restored.open();
  await restored.expectTotals(120, 14);
  await expect(restored.answer).toHaveText((await site.answer.textContent())!);
  await expect(restored.page.getByLabel("Allowance, γ")).toHaveValue("1.5");
  await expect(restored.input).not.toHaveValue(/Underwing/);
  for (const chart of ["chart-series", "chart-forecast"]) {
    const getChartMarkup = (site: Site) => site.page.getByTestId(chart).locator("svg").innerHTML();
    expect(await getChartMarkup(restored)).toBe(await getChartMarkup(site));
  }
  await restored.page.close();
});

test("Copy link copies the current data even if the browser refuses to update the URL", async ({ site, page }) => {
  await site.open();
  await site.input.fill("oak 5\nash 3");
  await site.expectTotals(8, 2);
  await page.evaluate(() => {
    history.replaceState = () => {
      throw new DOMException("too many calls", "SecurityError");
    };
  });
  const link = await site.copyLink();
  expect(page.url()).not.toContain("&d=");

  await page.evaluate(() => void (navigator.clipboard.writeText = () => Promise.reject(new Error("denied"))));
  await page.getByTestId("copy-link").click();
  await expect(page.getByText("refused to copy or show the link")).toBeVisible();
  await page.evaluate(() => Reflect.deleteProperty(history, "replaceState"));
  await page.getByTestId("copy-link").click();
  await expect(page.getByText("The link is in the address bar.")).toBeVisible();
  expect(page.url()).toBe(link);

  await site.openInNewDocument(link);
  await site.expectTotals(8, 2);
});

test("editing the data removes it from the URL", async ({ site, page }) => {
  await site.open();
  await site.input.fill("oak 5\nash 3");
  await site.expectTotals(8, 2);
  expect(await site.copyLink()).toContain("&d=");
  await site.input.press("0");
  await site.expectTotals(35, 2);
  expect(page.url()).not.toContain("d=");
});

test("back and forward restore data and settings", async ({ site, page }) => {
  await site.open();
  await site.slider.press("End");
  await site.input.fill("oak 5\nash 3");
  await site.input.press("0");
  await site.expectTotals(35, 2);
  await site.openExample("butterflies");
  await expect(site.answer).toContainText("species");

  await page.goBack();
  await site.expectTotals(35, 2);
  await expect(site.input).toHaveValue("oak 5\nash 30");
  await page.goBack();
  await expect(site.answer).toContainText("at least 30,000 new words");
  await page.goBack();
  await expect(site.answer).toContainText("about 11,400");
  await page.goForward();
  await page.goForward();
  await site.expectTotals(35, 2);
  await expect(site.effort).toHaveValue("∞");
});

test("navigating back over a setting change preserves later data edits", async ({ site, page }) => {
  await site.open();
  await site.input.fill("oak 5\nash 3");
  await site.slider.press("End");
  await site.input.press("0");
  await site.expectTotals(35, 2);
  await page.goBack();
  await expect(site.effort).toHaveValue("1");
  await expect(site.input).toHaveValue("oak 5\nash 30");
});

test("dragging the slider creates one history entry", async ({ site, page }) => {
  await site.open();
  await site.slider.hover();
  const getHistoryLength = () => page.evaluate(() => history.length);
  const initialLength = await getHistoryLength();
  await page.mouse.down();
  await page.mouse.move(1350, 0, { steps: 20 });
  expect(await getHistoryLength()).toBe(initialLength);
  await page.mouse.up();
  expect(await getHistoryLength()).toBe(initialLength + 1);
  expect(page.url()).toContain("t=inf");
});

/** The entry of the navigation and the element that each view of a link shows. */
const LINKED_VIEWS: Record<string, [section: string, testId: string]> = {
  forecast: ["Forecast", "answer"],
  methods: ["Methods", "methods"],
  check: ["Check", "check"],
  plan: ["Plan", "plan"],
  diversity: ["Samples", "diversity-options"],
  model: ["Methods", "model"],
  bounds: ["Methods", "feasibility"],
  repeats: ["Methods", "repeats"],
  compare: ["Authorship", "comparison"],
  lesson: ["Lesson", "lesson"],
};

for (const width of [1280, 360]) {
  test(`every version 1 link opens its view at ${width} px, scrolled to what it shares`, async ({ site, page }) => {
    test.slow();
    await page.setViewportSize({ width, height: 720 });
    for (const { fragment, view, intervals, individuals, types } of FIXTURES) {
      await site.open(fragment);
      await site.expectTotals(individuals, types);
      const [section, testId] = LINKED_VIEWS[view ?? "forecast"];
      await expect(site.navigation.locator("[aria-current]")).toHaveText(section);
      await expect(page.getByTestId(intervals ? "rate" : testId)).toBeInViewport();
    }
  });
}

test("a link keeps the samples' names as edited, and says which sample it shows", async ({ site, page }) => {
  await site.open();
  const files = ["north.csv", "private.csv"].map((name) => createFile(name, `oak,9\nash,${name.length}\nelm,2\nyew,1\nfir,1\n`));
  await page.getByTestId("file-input").setInputFiles(files);
  await site.selectSample("private.csv");
  await site.expectTotals(24, 5);
  await page.getByRole("button", { name: "Names" }).click();
  const dialog = page.getByRole("dialog");
  await dialog.getByLabel("private.csv").fill("north.csv");
  await dialog.getByLabel("private.csv").press("Enter");
  await expect(dialog.getByRole("alert")).toContainText("Another sample is called “north.csv”");
  await dialog.getByLabel("private.csv").fill("South");
  await dialog.getByRole("button", { name: "Copy link" }).click();
  await expect(dialog).toContainText("Copied.");

  await site.openInNewDocument(page.url());
  await site.expectTotals(24, 5);
  await expect(page.getByTestId("displayed-sample")).toHaveText("“South”, one of 2 samples");
  await site.openView("Each sample");
  await expect(page.getByTestId("each-sample").locator("td:first-child")).toHaveText(["north.csv", "South"]);
  await expect(page.locator("body")).not.toContainText("private");
});

test("choosing a sample in an opened link keeps the link's data", async ({ site, page }) => {
  await site.open();
  await site.input.fill("species,north,south\noak,5,1\nash,3,0\nelm,1,2\nyew,0,1\n");
  await site.expectTotals(13, 4);
  const link = await site.copyLink();
  await site.openInNewDocument(link);
  await expect(page.getByTestId("displayed-sample")).toHaveText("All 2 samples, pooled");
  await site.selectSample("south");
  await site.expectTotals(4, 3);
  expect(page.url()).toBe(link.replace("&d=", "&sample=1&d="));
  await site.openInNewDocument(await site.copyLink());
  await site.expectTotals(4, 3);
  await site.selectSample("all 2, pooled");
  await site.expectTotals(13, 4);
});

test("a corrupt link shows an error and no answer, and new input still works", async ({ site, page }) => {
  await site.open(FIXTURES[0].fragment.slice(0, -9));
  await expect(page.getByText("This link is damaged")).toBeVisible();
  await expect(page.getByText("Paste your counts")).toBeVisible();
  await expect(site.answer).toBeHidden();
  await site.input.fill("oak 5\nash 3");
  await site.expectTotals(8, 2);
  await expect(page.getByText("This link is damaged")).toBeHidden();
});

test("a URL with settings but no data shows a notice and the default example", async ({ site, page }) => {
  await site.open("#v=1&t=10");
  await expect(page.getByText("holds settings but no data")).toBeVisible();
  await expect(site.answer).toContainText(/10× .* about 5\d,000 new words/);
});
