// Checks that native code and WebAssembly give the same results. The variable `SPECTRA` sets the number of random spectra.

import { readFileSync } from "node:fs";
import { expect } from "@playwright/test";
import type { Report } from "../../crates/js/package/index.js";
import { startServer } from "../server.js";
import { Site, type View } from "../site.js";
import { generateSpectrum, createUniformGenerator } from "../random.js";
import { test } from "./installed.js";

const SPECTRUM_COUNT = Number(process.env.SPECTRA ?? 12);

/** Lists the paths at which `a` and `b` differ. Numbers have a relative tolerance of 1e-6, or an absolute one below 1. */
function findDifferences(a: unknown, b: unknown, path = ""): string[] {
  if (typeof a === "number" && typeof b === "number" && Math.abs(a - b) <= 1e-6 * Math.max(1, Math.abs(a))) return [];
  if (a === b || path === ".samples.0.name") return [];
  if (!a || !b || typeof a !== "object" || typeof b !== "object") return [`${path}: ${JSON.stringify(a)}, ${JSON.stringify(b)}`];
  const [left, right] = [a, b] as Record<string, unknown>[];
  return Object.keys({ ...a, ...b }).flatMap((key) => findDifferences(left[key], right[key], `${path}.${key}`));
}

function generateRandomSpectrum(seed: number): string {
  const random = createUniformGenerator(seed);
  return generateSpectrum(10 ** (10 * random()), 1.3 + 2 * random(), random);
}

test("native and WebAssembly results agree on random spectra in every subcommand", async ({ installed: { api, runCommand } }) => {
  test.setTimeout(30_000 + 5000 * SPECTRUM_COUNT);
  const mismatches: string[] = [];
  for (let seed = 1; seed <= SPECTRUM_COUNT; seed++) {
    const data = generateRandomSpectrum(seed);
    const calls: [string[], Promise<unknown>][] = [
      [["estimate"], api.estimate(data)],
      [["plan", "--new", "20"], api.plan(data, { new: 20 })],
      ...(["diversity", "check", "model", "bounds", "repeats"] as const).map((name): [string[], Promise<unknown>] => [[name], api[name](data)]),
    ];
    for (const [args, call] of calls) mismatches.push(...findDifferences(runCommand(args, data), await call).map((difference) => `${seed} ${args[0]} ${difference}`));
  }
  expect(mismatches).toEqual([]);
});

test("native and WebAssembly results agree on text encodings and Unicode normalization, which WebAssembly delegates to JavaScript", async ({ installed: { api, runCommand } }) => {
  const words = "Café cafe\u0301 CAFÉ 한 \u1112\u1161\u11ab Straße STRASSE naïve\n".repeat(3000);
  const utf16 = Buffer.from(`\ufeff${words}`, "utf16le");
  const cases: [Uint8Array, string | undefined, number][] = [
    [Buffer.from(`\ufeff${words}`), undefined, 4],
    [utf16, undefined, 4],
    [Buffer.from(utf16).swap16(), "windows-1252", 4],
    [Buffer.from("Caf\xe9 CAF\xc9 \x8akoda \x9akoda", "latin1"), "windows-1252", 2],
    [Buffer.from("20" + "93fa20967b2093fa20".repeat(20_000), "hex"), "shift_jis", 2],
  ];
  for (const [bytes, encoding, types] of cases) {
    const report = await api.read(bytes, { format: "text", encoding });
    expect(report.samples[0].types).toBe(types);
    expect(findDifferences(runCommand(["read", "--format", "text", ...(encoding ? ["--encoding", encoding] : [])], bytes), report)).toEqual([]);
  }
});

test("the page's results agree with the native command, for typed data and for a file", async ({ installed: { runCommand, siteDirectory }, page }) => {
  const server = await startServer(siteDirectory);
  const [site, data] = [new Site(page, server.url), readFileSync("tests/fixtures/files/moths.csv", "utf8")];
  const nativeReport = runCommand(["estimate", "--t", "10"], data) as { samples: { methods: Record<string, { new?: number; low?: number }[]> }[] };
  await site.open("#v=1&t=10&view=methods&example=gap");
  for (const loadData of [() => site.input.fill(data), () => site.uploadFile("moths.csv", data)]) {
    await loadData();
    await site.waitUntilIdle();
    const csv = (await site.downloadFile(page.getByTestId("methods").getByRole("button", { name: "CSV" }))).content.toString();
    const exportedValues = csv.trim().split("\n")[1].split(",").map(Number);
    const expectedValues = Object.values(nativeReport.samples[0].methods).map(([point]) => point.new ?? point.low);
    expect(expectedValues.filter((expected) => exportedValues.every((actual) => findDifferences(expected, actual).length > 0))).toEqual([]);
  }
  server.stop();
});

test("the page, the command and npm give the same report for the same query", async ({ installed: { api, runCommand, siteDirectory }, page }) => {
  const data = readFileSync("tests/fixtures/files/moths.csv", "utf8");
  const settings = { terms: 8, gamma: 3, seed: 7 };
  const flags = Object.entries(settings).map(([name, value]) => `--${name}=${value}`);
  // The page's report holds the answer at its t, and the field that the open view adds.
  const cases: [view: View, field: string, args: string[], report: Promise<Report>][] = [
    ["Side by side", "methods", ["estimate", "--t=10"], api.estimate(data, { t: 10, ...settings })],
    ["Check", "check", ["check"], api.check(data, settings)],
    ["Plan", "plan", ["plan", "--new=5"], api.plan(data, { new: 5, ...settings })],
    ["Diversity", "diversity", ["diversity"], api.diversity(data, settings)],
    ["Model", "model", ["model", "--t=10"], api.model(data, { t: 10, ...settings })],
    ["Bounds", "bounds", ["bounds", "--t=10"], api.bounds(data, { t: 10, ...settings })],
    ["Repeats", "repeats", ["repeats", "--t=10"], api.repeats(data, { t: 10, ...settings })],
  ];
  const server = await startServer(siteDirectory);
  const site = new Site(page, server.url);
  await site.open("#v=1&t=10&seed=7&example=gap");
  await site.input.fill(data);
  await site.expectTotals(120, 14);
  await site.changeSetting("Rows used, K", "8");
  await site.changeSetting("Allowance, γ", "3");
  for (const [view, field, args, npmReport] of cases) {
    await site.openView(view);
    if (view === "Plan") await page.getByLabel("Target", { exact: true }).fill("5");
    await site.waitUntilIdle();
    const content = await site.exportText("Report (JSON)");
    const commandReport = runCommand([...args, ...flags], data) as Report;
    expect(findDifferences(commandReport, await npmReport)).toEqual([]);

    // The page has the bounds on coarse grids in a step of the lesson, and not in Bounds.
    if (view === "Bounds") Object.assign(commandReport.samples[0][field as never], { grids: [] });
    const selectFields = ({ samples: [sample] }: Report): unknown[] => [sample.spectrum, sample.notes, sample[field as keyof typeof sample]];
    expect(selectFields(commandReport)).not.toContain(undefined);
    expect(findDifferences(selectFields(commandReport), selectFields(JSON.parse(content) as Report)), view).toEqual([]);
  }
  server.stop();
});
