// Checks that the npm package works in real bundles, with no configuration for it.

import { execFileSync } from "node:child_process";
import { mkdirSync, writeFileSync } from "node:fs";
import { expect, type Page } from "@playwright/test";
import * as esbuild from "esbuild";
import * as vite from "vite";
import { startServer } from "../server.js";
import { test } from "./installed.js";

/** The Good–Toulmin estimate at t = 1 is n₁ − n₂ + n₅ = 3. */
const PROGRAM = `import { estimate } from "unseen-species";
estimate([5, 2, 1, 1, 1], { t: 1 }).then((report) => console.log(report.samples[0].methods["good-toulmin"][0].new + " new"));`;

/** Writes an application into a new subdirectory of `parent`, and returns its path. */
function writeApplication(parent: string, name: string): string {
  const directory = `${parent}/${name}`;
  mkdirSync(`${directory}/dist`, { recursive: true });
  writeFileSync(`${directory}/main.js`, PROGRAM);
  for (const path of ["index.html", "dist/index.html"]) {
    writeFileSync(`${directory}/${path}`, '<!doctype html><link rel="icon" href="data:,"><script type="module" src="./main.js"></script>');
  }
  return directory;
}

async function readFirstLog(page: Page, directory: string): Promise<string> {
  const server = await startServer(directory);
  const [message] = await Promise.all([page.waitForEvent("console"), page.goto(server.url)]);
  server.stop();
  return message.text();
}

for (const format of ["esm", "iife"] as const) {
  test(`an esbuild bundle in the format ${format} runs in a browser`, async ({ installed, page }) => {
    const directory = writeApplication(installed.directory, `esbuild-${format}`);
    const { warnings } = await esbuild.build({ entryPoints: [`${directory}/main.js`], bundle: true, format, outdir: `${directory}/dist` });
    expect(warnings).toEqual([]);
    expect(await readFirstLog(page, `${directory}/dist`)).toBe("3 new");
  });
}

test("an esbuild bundle in CommonJS runs in Node.js", async ({ installed }) => {
  const directory = writeApplication(installed.directory, "esbuild-node");
  const outfile = `${directory}/dist/main.cjs`;
  await esbuild.build({ entryPoints: [`${directory}/main.js`], bundle: true, platform: "node", outfile });
  expect(execFileSync("node", [outfile], { encoding: "utf8" })).toBe("3 new\n");
});

test("a Vite build runs in a browser", async ({ installed, page }) => {
  const directory = writeApplication(installed.directory, "vite");
  await vite.build({ root: directory, base: "./", logLevel: "error" });
  expect(await readFirstLog(page, `${directory}/dist`)).toBe("3 new");
});
