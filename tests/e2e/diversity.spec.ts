import { expect, test } from "../site.js";

/** Spiders on girdled hemlock plots (Sackett et al. 2011). */
const SPIDERS = "x n_x\n1 12\n2 4\n4 1\n6 2\n8 1\n9 1\n15 2\n17 1\n22 1\n46 1\n";

/** Returns a matrix of 60 sites of increasing richness, except that site 7 has one individual and site 8 has none. */
function generateSixtySites(): string {
  const sites = Array.from({ length: 60 }, (_, site) => site);
  const computeCount = (site: number, rank: number): number =>
    site === 7 ? Number(rank === 1) : site === 8 ? 0 : Math.floor((40 + 2 * site) / rank ** 1.2 + ((rank * site) % 5) / 5);
  const rows = Array.from({ length: 120 }, (_, row) => [`secret${row}`, ...sites.map((site) => computeCount(site, row + 1))]);
  return [["species", ...sites.map((site) => `site-${site}`)], ...rows].join("\n");
}

test.beforeEach(async ({ site }) => {
  await site.open();
  await site.expectTotals(884_647, 31_534);
  await site.openView("Diversity");
});

test("Diversity reproduces iNEXT's values, and lists entropy and richness lower bounds separately", async ({ site, page }) => {
  const [overview, lowerBounds] = [page.getByTestId("diversity"), page.getByTestId("richness")];
  await expect(overview).toContainText("There is no q1, q2 or entropy");
  await expect(site.getChart("q0")).toBeVisible();

  await site.input.fill(SPIDERS);
  await expect(overview).toContainText("The sample’s coverage is 92.9%");
  await expect(overview.getByRole("row", { name: "Richness q0" })).toContainText("at least");
  await page.getByLabel("Extrapolate with").selectOption("Chao’s formulas (iNEXT)");
  await page.getByLabel("At the level").fill("400");
  await expect(overview.getByRole("row", { name: "Richness q0" })).toContainText(/26\.0 .*36\.8 .*43\.9 \(30\.5 to 97\.0\)/);
  await expect(overview.getByRole("row", { name: "Shannon entropy, in nats" })).toContainText("2.49");
  await expect(lowerBounds.getByRole("row", { name: "ACE" })).toContainText("48.4");
  await expect(lowerBounds).toContainText("estimates a floor");
  await expect(site.getChart("q2")).toContainText("Effective number of kinds");
  await page.getByLabel("Measure by").selectOption("coverage");
  await expect(site.getChart("q1")).toContainText("Coverage, %");
  await expect(site.getChart("coverage")).toContainText("Size, in items");
});

test("the three example sites are compared at equal coverage or size against a selected baseline", async ({ site, page }) => {
  await page.getByRole("button", { name: "Try “Three sites”" }).click();
  const comparison = page.getByTestId("between");
  await expect(comparison).toContainText(/At a coverage of [\d.]+%, “Meadow” is the richest/);
  await expect(site.getChart("curves")).toContainText("Forest");
  await page.getByLabel("Measure by").selectOption("size");
  await expect(comparison).toContainText("At 300 individuals");
  await page.getByLabel("Baseline").selectOption("Forest");
  await page.getByRole("combobox", { name: "Compare" }).selectOption("Simpson diversity q2");
  await expect(comparison.getByRole("row", { name: "Forest" })).toContainText("baseline");
  await expect(comparison.getByRole("columnheader").nth(4)).toHaveText("Difference in q2");
});

test("60 samples have non-overlapping chart labels and per-sample diagnostics, and are restored from a link", async ({ site, page }) => {
  await site.uploadFile("field-notes.csv", generateSixtySites());
  const table = page.getByTestId("between").getByRole("table");
  await expect(table.getByRole("row")).toHaveCount(61);
  await expect(table.getByRole("row", { name: "site-7 " })).toContainText("One individual is too few.");
  await expect(table.getByRole("row", { name: "site-8 " })).toContainText("no counts");
  const names = site.getChart("samples").locator("text", { hasText: "site-" });
  await expect(names).toHaveCount(58);
  const topOffsets = await names.evaluateAll((labels) => labels.map((name) => name.getBoundingClientRect().top).sort((a, b) => a - b));
  expect(Math.min(...topOffsets.slice(1).map((top, row) => top - topOffsets[row]))).toBeGreaterThan(13);

  await page.getByLabel("Baseline").selectOption("site-30");
  await expect(table.getByRole("row", { name: "site-30" })).toContainText("baseline");
  const [text, link] = [(await table.textContent())!, await site.copyLink()];
  expect(link.length).toBeLessThan(4000);
  await site.openInNewDocument(link);
  await expect(table).toHaveText(text);
  await site.selectSample("site-7");
  await site.expectTotals(1, 1);
  await expect(table).toHaveText(text);
});
