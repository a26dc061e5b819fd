import { expect, test } from "../site.js";

const HTML_SAMPLE_NAME = "<img src=x onerror=alert(1)>";

test.beforeEach(async ({ site }) => {
  await site.open();
  await site.expectTotals(884_647, 31_534);
});

test("a chart exports as CSV, as SVG with a white background, and as PNG at 384 dots per inch", async ({ site, page }) => {
  await page.emulateMedia({ colorScheme: "dark" });
  const card = page.getByTestId("chart-series");
  await card.getByText("Table and export").click();
  const csv = await site.downloadFile(card.getByRole("button", { name: "CSV" }));
  expect(csv.name).toBe("unseen-series-t1.csv");
  // The second partial sum is n_1 − n_2.
  expect(csv.content.toString()).toContain("\n2,10033,");

  const svg = (await site.downloadFile(card.getByRole("button", { name: "SVG" }))).content.toString();
  expect(svg).toMatch(/^<svg xmlns="http:\/\/www.w3.org\/2000\/svg" width="498pt".*\n<rect .*fill="white"/);

  const png = (await site.downloadFile(card.getByRole("button", { name: "PNG" }))).content;
  expect([png.toString("latin1", 1, 4), png.readUInt32BE(16)]).toEqual(["PNG", 4 * 664]);
  expect(png.readUInt32BE(png.indexOf("pHYs") + 4) * 0.0254).toBeCloseTo(384, 0);
  const orangePixelCount = await page.evaluate(async (base64) => {
    const image = await createImageBitmap(new Blob([Uint8Array.from(atob(base64), (character) => character.charCodeAt(0))]));
    const context = new OffscreenCanvas(image.width, image.height).getContext("2d")!;
    context.drawImage(image, 0, 0);
    const pixels = new Uint32Array(context.getImageData(0, 0, image.width, image.height).data.buffer);
    return pixels.filter((pixel) => pixel === 0xff004ab8).length;
  }, png.toString("base64"));
  expect(orangePixelCount).toBeGreaterThan(1000);
});

test("the Export menu downloads the JSON report, the methods paragraph and the preseq table", async ({ site, page }) => {
  const report = await site.downloadFile(await site.revealExportButton("Report (JSON)"));
  expect(JSON.parse(report.content.toString())).toMatchObject({
    schema: 1,
    samples: [{ types: 31_534, methods: { "good-toulmin": [{ t: 1, new: 11_486 }] } }],
  });

  await site.changeSetting("Allowance, γ", "1.5");
  expect(await site.exportText("Methods paragraph")).toContain("γ = 1.5");
  await site.openView("Plan");
  await expect(page.getByTestId("plan-answer")).toBeVisible();
  const methods = (await site.downloadFile(await site.revealExportButton("Methods paragraph"))).content.toString();
  expect(methods).toMatch(/Unseen \d+\.\d+.*The effort needed for 11,000 new words.*References.*Efron, B\./s);
  const reportWithPlan = await site.downloadFile(await site.revealExportButton("Report (JSON)"));
  expect(JSON.parse(reportWithPlan.content.toString())).toMatchObject({ samples: [{ plan: { verdict: "reachable" } }] });

  const curve = (await site.downloadFile(await site.revealExportButton("preseq"))).content.toString();
  expect(curve).toMatch(/^TOTAL_READS\tEXPECTED_DISTINCT\tLOWER_0.95CI\tUPPER_0.95CI\n0\t0\t0\t0\n100000.0\t/);
});

test("an export is repeated after a crash of the worker, and cancelled by new data", async ({ site, page }) => {
  await page.workers()[0].evaluate(() => void (self.onmessage = () => reportError("a test's crash")));
  const report = await site.downloadFile(await site.revealExportButton("Report (JSON)"));
  expect(JSON.parse(report.content.toString())).toMatchObject({ samples: [{ types: 31_534 }] });

  const downloadNames: string[] = [];
  page.on("download", (download) => downloadNames.push(download.suggestedFilename()));
  await expect.poll(() => page.workers().length).toBe(1);
  await page.workers()[0].evaluate(() => void (self.onmessage = null));
  await (await site.revealExportButton("Report (JSON)")).click();
  await site.input.fill("oak 5\nash 3");
  await site.expectTotals(8, 2);
  // The menu is still open, because no file was saved.
  await site.downloadFile(page.getByRole("button", { name: "Methods paragraph" }));
  expect(downloadNames).toEqual(["unseen-forecast-t1-methods.txt"]);
});

test("sample names are escaped on the page and in CSV and SVG, and preserved in the JSON report", async ({ site, page }) => {
  const rows = Array.from({ length: 40 }, (_, row) => `sp${row},${Math.floor(60 / (row + 1))},${Math.floor(30 / (row + 1))}`);
  await site.input.fill([`species,=cmd(),${HTML_SAMPLE_NAME}`, ...rows].join("\n"));
  await page.getByLabel("Read as").selectOption("a matrix of counts");
  await site.openView("Diversity");
  const between = page.getByTestId("between");
  await expect(between.getByRole("cell", { name: HTML_SAMPLE_NAME })).toBeVisible();
  await expect(site.getChart("samples")).toContainText("<img");
  await expect(page.locator("main img")).toHaveCount(0);

  for (const button of await between.getByRole("button", { name: "CSV" }).all()) {
    expect((await site.downloadFile(button)).content.toString()).toContain(`"'=cmd()"`);
  }
  const card = page.getByTestId("chart-samples");
  await card.getByText("Table and export").click();
  expect((await site.downloadFile(card.getByRole("button", { name: "SVG" }))).content.toString()).toContain("&lt;img");
  const report = await site.downloadFile(await site.revealExportButton("Report (JSON)"));
  expect(JSON.parse(report.content.toString())).toMatchObject({ between: [{ differences: [{ sample: HTML_SAMPLE_NAME, less: "=cmd()" }] }] });
});

for (const [view, id, heading] of [
  ["Side by side", "methods", "Forecast low"],
  ["Check", "check", "What followed"],
  ["Plan", "plan", "More needed high"],
  ["Diversity", "richness", "Standard error"],
  ["Repeats", "repeats", "6+"],
] as const) {
  test(`the ${view} table exports as CSV`, async ({ site, page }) => {
    await site.openView(view);
    const { name, content } = await site.downloadFile(page.getByTestId(id).getByRole("button", { name: "CSV" }));
    expect(name).toMatch(new RegExp(`^unseen-${id}(-t1)?\\.csv$`));
    expect(content.toString()).toContain(heading);
  });
}
