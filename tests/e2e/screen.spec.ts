// Compares every export with the screen, in every view.

import type { Locator } from "@playwright/test";
import type { Report } from "../../crates/js/package/index.js";
import { expect, type Site, test, type View, VIEWS } from "../site.js";

const NUMBER_PATTERN = /-?\d[\d,]*(?:\.\d+)?(?:e[-+]?\d+)?/g;
/** A number that the screen abbreviates. Its digits are not compared. */
const ABBREVIATION_PATTERN = /[\d.]+ × 10[⁻⁰¹²³⁴⁵⁶⁷⁸⁹]+|over 999%/g;
const SAMPLE_NAMES = ["Forest", "Meadow", "Marsh"];

/** What the methods paragraph says in one view, and in no other. */
const PARAGRAPH_TOPICS: Partial<Record<View, string>> = {
  Forecast: "accumulation curve",
  Plan: "The effort needed",
  Diversity: "Sample coverage",
  Check: "By predicting all the data",
  Model: "populations that attain",
  Bounds: "the smallest γ at which",
  Repeats: "expected repeats",
  Authorship: "For a new sample",
};

/** The elements of each view whose numbers the JSON report must hold. */
const REPORTED_ELEMENTS: Partial<Record<View, string>> = {
  Forecast: "[data-testid=chart-accumulation] tbody tr:nth-child(-n + 9) td, [data-testid=chart-forecast] td:nth-child(2)",
  Plan: "[data-testid=plan-answer]",
  "Each sample": "[data-testid=each-sample] td",
  Diversity: "[data-testid=diversity] td:not(:first-child), [data-testid=richness] td:not(:first-child), [data-testid=between] td:nth-child(n + 4)",
  Check: "[data-testid=check] tbody tr:nth-child(2) td, [data-testid=check] tbody tr:nth-child(4) td:not(:first-child)",
  "Side by side": "[data-testid=methods] .figure",
  Model: "[data-testid=chart-spectrum] td:nth-child(2)",
  Bounds: "[data-testid=chart-mu] td, [data-testid=chart-gammas] td",
  Repeats: "[data-testid=repeats] td",
  Authorship: "[data-testid=comparison] h2",
};

const listNumberTexts = (text: string): string[] => text.replaceAll("−", "-").replace(ABBREVIATION_PATTERN, "").match(NUMBER_PATTERN) ?? [];

/** Lists the numbers in `screenText` that are no rounding of any of `values`, or of any as a percentage. */
function listMissingNumbers(screenText: string, values: number[]): string[] {
  return listNumberTexts(screenText).filter((text) => {
    const digits = text.replaceAll(",", "");
    const step = 10 ** -(digits.split(".")[1]?.length ?? 0);
    return !values.some((value) => [value, 100 * value].some((scaled) => Math.abs(scaled - Number(digits)) <= 0.5001 * step));
  });
}

/** Compares each row of `table` with the same row of `csv`. */
async function expectTableInCsv(table: Locator, csv: string): Promise<void> {
  const rows = await table.locator("tbody tr").evaluateAll((rows) => rows.map((row) => [...row.children].map((cell) => cell.textContent).join(" | ")));
  const lines = csv.trim().split("\n").slice(1);
  expect(lines).toHaveLength(rows.length);
  for (const [index, row] of rows.entries()) {
    const values = listNumberTexts(lines[index].replaceAll(",", " ")).map(Number);
    expect.soft(listMissingNumbers(row, values), `${row} in ${lines[index]}`).toEqual([]);
  }
}

/** Saves each table and chart of the open view, compares it with the screen, and returns the files' names. */
async function compareArtifacts(site: Site): Promise<string[]> {
  const fileNames: string[] = [];
  async function saveText(button: Locator): Promise<string> {
    const { name, content } = await site.downloadFile(button);
    fileNames.push(name);
    return content.toString();
  }
  for (const table of await site.page.locator("#view .card:not(.chart) > :is(.scroller, :has(> .scroller))").all()) {
    const button = table.locator("xpath=(descendant::button | following::button)[1]");
    await expectTableInCsv(table, await saveText(button));
  }
  for (const card of await site.page.locator("#view .chart:not(.absent)").all()) {
    await expectTableInCsv(card, await saveText(card.getByRole("button", { name: "CSV" })));
    const svg = await saveText(card.getByRole("button", { name: "SVG" }));
    const figureText = [...svg.matchAll(/<text[^>]*>([^<]*)/g)].map(([, text]) => text.trim()).join(" ");
    expect(figureText).toMatch(/3 samples/);
    expect(figureText).toContain(await card.locator(".caption").innerText());
  }
  return fileNames;
}

for (const view of VIEWS) {
  test(`the exports of ${view} equal the screen`, async ({ site, page }) => {
    test.slow();
    await site.open("#v=1&t=2.5&seed=3&target=5&cost=12.25&by=size&level=200&baseline=1&example=three-sites");
    await site.waitUntilIdle();
    await site.openView(view);
    await site.waitUntilIdle();
    await page.locator("#view details").evaluateAll((elements) => elements.forEach((details) => details.setAttribute("open", "")));

    const fileNames = await compareArtifacts(site);
    expect(new Set(fileNames).size).toBe(fileNames.length);

    const json = await site.exportText("Report (JSON)");
    const report = JSON.parse(json) as Report;
    expect(report).toMatchObject({ version: expect.stringMatching(/^\d+\.\d+/), seed: 3 });
    expect(report.samples.map(({ name }) => name).sort()).toEqual([...SAMPLE_NAMES, "data"].sort());
    expect(report.samples[0]).toMatchObject({ shown: true, pooled: 3, types: Number(await site.answer.getAttribute("data-types")) });
    const forecast = report.samples[0].methods.forecast![0];
    expect(forecast.t).toBe(2.5);
    const answerText = (await site.answer.innerText()).replace(/.*expect/s, "");
    expect(listMissingNumbers(answerText, Object.values(forecast).map(Number))).toEqual([]);
    const values = listNumberTexts(json.replaceAll(",", " ")).map(Number);
    const screenTexts = await page.locator(REPORTED_ELEMENTS[view] ?? "[data-testid=lesson] math").allTextContents();
    expect(screenTexts.length).toBeGreaterThan(0);
    if (view in REPORTED_ELEMENTS) expect(listMissingNumbers(screenTexts.join(" "), values)).toEqual([]);

    const paragraph = await site.exportText("Methods paragraph");
    expect(paragraph).toMatch(/pooled from 3 samples.*seed 3.*At t = 2\.5,/);
    for (const [topicView, topic] of Object.entries(PARAGRAPH_TOPICS)) expect(paragraph.includes(topic), topic).toBe(topicView === view);
    expect(paragraph).not.toContain("random splits of both samples");
  });
}

test("a plan has one effort and one exact cost on screen, in its CSV, in the JSON and in the paragraph", async ({ site, page }) => {
  await site.open("#v=1&view=plan&target=20000&cost=0.25&example=shakespeare");
  await site.waitUntilIdle();
  const plan = page.getByTestId("plan");
  const [, effortText, costText] = /you need about ([\d,]+) more.*it costs ([\d,]+(?:\.\d+)?)/s.exec(await plan.innerText())!;
  const [effort, cost] = [effortText, costText].map((text) => Number(text.replaceAll(",", "")));
  expect(cost).toBe(0.25 * effort);
  const csv = (await site.downloadFile(plan.getByRole("button", { name: "CSV" }))).content.toString();
  expect(csv.split("\n")[1].split(",").map(Number)).toEqual(expect.arrayContaining([effort, cost]));
  expect(JSON.parse(await site.exportText("Report (JSON)"))).toMatchObject({ samples: [{ plan: { more: { value: effort }, cost: { value: cost } } }] });
  expect(await site.exportText("Methods paragraph")).toMatch(new RegExp(`about ${effortText} more.*costs ${costText}`));
});

test("a figure has its sample's whole name, and files of different samples or t have different names", async ({ site, page }) => {
  const names = ["North", "South"].map((side) => `Barro Colorado Island, fifty-hectare plot, ${side}`);
  await site.open();
  await site.input.fill(`species\t${names.join("\t")}\noak\t9\t4\nash\t3\t1\nelm\t1\t2\nyew\t1\t1\n`);
  const [card, fileNames] = [page.getByTestId("chart-series"), new Set<string>()];
  await site.expectTotals(22, 4);
  await card.getByText("Table and export").click();
  for (const [name, t] of [[names[0], "1"], [names[1], "1"], [names[1], "2"]]) {
    await site.selectSample(name);
    await site.effort.fill(t);
    await site.waitUntilIdle();
    const file = await site.downloadFile(card.getByRole("button", { name: "SVG" }));
    expect(file.content.toString()).toContain(name);
    expect(file.content.toString()).toContain("Raw Good–Toulmin series");
    fileNames.add(file.name);
  }
  expect(fileNames.size).toBe(3);
});
