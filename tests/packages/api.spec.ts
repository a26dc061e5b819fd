import { execFileSync } from "node:child_process";
import { readFileSync, writeFileSync } from "node:fs";
import { resolve } from "node:path";
import { gzipSync } from "node:zlib";
import { expect } from "@playwright/test";
import { startServer } from "../server.js";
import { test } from "./installed.js";

const COUNTS = [5, 2, 1, 1, 1];

test("every input representation gives the Good–Toulmin sum n₁ − n₂ + n₅", async ({ installed: { api } }) => {
  const labelled = { 'a "b", c': 5, total: 2, "7": 1, "#d": 1, "e\nf": 1 };
  const text = "oak 5\nash 2\nelm 1\nyew 1\nfir 1";
  const bytes = new TextEncoder().encode(text);
  const representations = [COUNTS, Uint32Array.from(COUNTS), text, bytes, bytes.buffer, new Blob([text]), gzipSync(text), labelled];
  for (const data of [...representations, new Map(Object.entries(labelled)), [..."aaaaabbcde"]]) {
    const { samples } = await api.estimate(data, { t: [1], methods: ["good-toulmin"] });
    expect(samples).toMatchObject([{ individuals: 10, types: 5, methods: { "good-toulmin": [{ t: 1, new: 3 }] } }]);
  }
});

test("arrays and objects bypass file format detection", async ({ installed: { api } }) => {
  const readTotals = async (...parameters: Parameters<typeof api.read>): Promise<number[]> =>
    (await api.read(...parameters)).samples.flatMap((sample) => [sample.individuals, sample.types]);
  expect(await readTotals([1, 30, 2, 12, 3, 7, 4, 3, 5, 1])).toEqual([68, 10]);
  expect(await readTotals({ a: 1, b: 1, sum: 2 })).toEqual([4, 3]);
  expect(await readTotals({ 1: 30, 2: 12, 3: 7 })).toEqual([49, 3]);
  expect(await readTotals(["10.1", "10.2", "10.1", "a"])).toEqual([4, 3]);
  expect(await readTotals([7, 7, 9], { format: "labels" })).toEqual([3, 2]);
  expect(await readTotals([20, 9, 1], { format: "incidence-counts" })).toEqual([10, 2]);
  expect((await api.compare({ a: 3, b: 1 }, { a: 1, b: 1, sum: 2 })).samples[0].comparison.individuals).toBe(4);
});

test("parsing options are forwarded to the command, and an array value repeats its flag", async ({ installed: { api } }) => {
  const readTotals = async (...parameters: Parameters<typeof api.read>): Promise<number[]> =>
    (await api.read(...parameters)).samples.flatMap((sample) => [sample.individuals, sample.types]);
  const records = 'site,plant,visitor,count\n"A, east",rose,bee,5\nB,rose,fly,3\nB,lily,bee,1\nC,lily,moth,1';
  expect(await readTotals(records, { labelColumn: "plant" })).toEqual([10, 2]);
  expect(await readTotals(records, { labelColumn: ["plant", 3] })).toEqual([10, 4]);
  expect(await readTotals(records, { labelColumn: "visitor", where: "site!=C" })).toEqual([9, 2]);
  expect(await readTotals(records, { labelColumn: "visitor", where: ["site=A, east", "site=C"] })).toEqual([6, 2]);
  expect(await readTotals(records, { labelColumn: "visitor", where: [] })).toEqual([10, 3]);
  expect(await readTotals("species,A,B,C,D\noak,2,9,3,9\nash,3,9,0,9", { ignoreColumn: ["B", "D"], pool: true })).toEqual([8, 2]);
  expect(await readTotals("oak~5\nash~3", { delimiter: "~" })).toEqual([8, 2]);
  expect(await readTotals("species\noak\noak", { headerRows: 0 })).toEqual([3, 2]);
  expect(await readTotals("id,genres\n1,Comedy|Drama\n2,Drama\n3,Comedy|Drama", { listSeparator: "none" })).toEqual([3, 2]);
  expect(await readTotals("genus,species,count\nQuercus,robur,5\nQuercus,alba,3\nAbies,alba,1", { rank: "genus" })).toEqual([9, 2]);
  expect(await readTotals("<p>owl</p><p>cat</p>", { keepMarkup: true })).toEqual([6, 3]);
  const [sample] = (await api.read("species,count\noak,5\nash,3\nelm,", { missingCount: 0 })).samples;
  expect(sample.notes.map((note) => note.code)).toContain("missing-counts");
});

test("an ambiguous input rejects with the options that select each interpretation", async ({ installed: { api } }) => {
  const table = "tree,reads,count\noak,5,1\nash,3,0";
  await expect(api.read(table)).rejects.toThrow(/more than one way.*countColumn reads.*countColumn count/s);
  expect((await api.read(table, { countColumn: "reads" })).samples[0].individuals).toBe(8);
});

test("named samples are analyzed separately unless `pool` is set", async ({ installed: { api } }) => {
  const sites = { "north.1": { oak: 5, ash: 2, elm: 1 }, "--south": "oak 3\nyew 1" };
  expect((await api.read(sites)).samples.map((sample) => [sample.name, sample.types])).toEqual([["north.1", 3], ["--south", 2]]);
  expect((await api.read(sites, { pool: true })).samples).toMatchObject([{ individuals: 12, types: 4 }]);
  expect((await api.diversity(sites)).between?.[0].differences).toHaveLength(1);
});

test("lookup, rate and compare accept their arguments, and t accepts Infinity", async ({ installed: { api } }) => {
  expect((await api.lookup({ "-x": 4, oak: 1 }, "-x")).samples[0].rate.count).toBe(4);
  expect((await api.rate([3, 5], { lengths: [1, 3] })).rate.rate).toBe(2);
  expect((await api.compare({ oak: 5, ash: 1 }, { oak: 2, yew: 1 })).samples[0].comparison.commonest_new).toEqual([["yew", 1]]);
  expect((await api.estimate(COUNTS, { t: Infinity, methods: ["lp"] })).samples[0].methods.lp).toMatchObject([{ t: "inf", high: null }]);
});

test("invalid data and options reject with a specific error, and the next call succeeds", async ({ installed: { api } }) => {
  await expect(api.estimate([3, NaN])).rejects.toThrow("at 1 there is the number NaN");
  await expect(api.estimate({ oak: "9", ash: "4" })).rejects.toThrow('at "oak" there is the string 9');
  await expect(api.estimate(COUNTS, 10 as never)).rejects.toThrow("options must be an object");
  await expect(api.estimate([])).rejects.toThrow("empty");
  await expect(api.estimate("oak 5\nash -3\nelm 2")).rejects.toThrow(/line 2.*negative/);
  await expect(api.estimate(COUNTS, { t: -1 })).rejects.toThrow("t must be a number");
  await expect(api.estimate(COUNTS, { keepcase: true } as object)).rejects.toThrow(/^This function has no option “keepcase”\.$/);
  await expect(api.estimate(COUNTS, { encoding: "klingon" })).rejects.toThrow("klingon");
  await expect(api.estimate(null as never)).rejects.toThrow(TypeError);
  expect((await api.read(COUNTS)).samples[0].types).toBe(5);
});

test("the examples in docs/javascript.md type-check and run, and an invalid option fails to type-check", ({ installed: { directory } }) => {
  const examples = [...readFileSync("docs/javascript.md", "utf8").matchAll(/```js\n(.*?)```/gs)].map((block) => block[1]);
  const invalidCall = '// @ts-expect-error\nvoid (() => estimate([1], { methods: ["oiler"] }));';
  writeFileSync(`${directory}/manual.ts`, [...examples, invalidCall].join("\n"));
  const flags = ["--strict", "--noEmit", "--module", "nodenext", "--target", "esnext"];
  execFileSync(resolve("node_modules/.bin/tsc"), [...flags, "manual.ts"], { cwd: directory, encoding: "utf8" });
  expect(execFileSync("node", ["manual.ts"], { cwd: directory }).toString()).toContain("For 5 new kinds, you need");
});

test("the package runs in a browser without a bundler", async ({ installed: { directory }, page }) => {
  writeFileSync(`${directory}/index.html`, "<!doctype html>");
  const server = await startServer(directory);
  await page.goto(server.url);
  const report = await page.evaluate(`import("./node_modules/unseen-species/index.js").then((api) => api.estimate([${COUNTS.join()}], { t: 1 }))`);
  server.stop();
  expect(report).toMatchObject({ samples: [{ methods: { "good-toulmin": [{ new: 3 }] } }] });
});
