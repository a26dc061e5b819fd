// Measures one run of a feature through each interface.

import { spawnSync } from "node:child_process";
import { readFileSync } from "node:fs";
import type { Browser } from "@playwright/test";
import { Site } from "../site.js";
import type { Feature, Peer } from "./features.js";

export interface Measurement {
  milliseconds: number;
  /** The peak resident memory of the process. */
  megabytes: number;
  types?: number;
}

/** Runs `command` under GNU time, which reports the peak resident memory. */
function measureProcess(command: string[]): Measurement & { output: string } {
  const start = performance.now();
  const { status, stdout, stderr } = spawnSync("time", ["-f", "%M", ...command], { encoding: "utf8", maxBuffer: 1e9 });
  const milliseconds = performance.now() - start;
  if (status !== 0) throw new Error(`${command[0]}: ${stderr}`);
  return { milliseconds, megabytes: Number(stderr.trim().split("\n").at(-1)) / 1024, output: stdout };
}

function measureSelfTimedProcess(command: string[]): Measurement {
  const { megabytes, output } = measureProcess(command);
  const [seconds, types] = output.split(" ").map(Number);
  return { milliseconds: 1000 * seconds, megabytes, types };
}

export function measureCommand({ subcommand, options, secondArgument }: Feature, path: string): Measurement {
  const flags = Object.entries(options).map(([name, value]) => `--${name}=${String(value)}`);
  const extraArguments = typeof secondArgument === "object" ? [secondArgument.ensureFile()] : (secondArgument ?? []);
  const { output, ...run } = measureProcess(["target/release/unseen", subcommand, path, extraArguments, ...flags, "--json"].flat());
  return { ...run, types: (JSON.parse(output) as { samples: { types: number }[] }).samples[0].types };
}

/** Times the second call in a new process, which excludes module loading, as the peers' timings do. */
export function measurePackage({ subcommand, options, secondArgument }: Feature, path: string): Measurement {
  const formatReadCall = (path: string): string => `readFileSync(${JSON.stringify(path)})`;
  const callArguments = [
    formatReadCall(path),
    typeof secondArgument === "object" ? formatReadCall(secondArgument.ensureFile()) : JSON.stringify(secondArgument),
    JSON.stringify(options),
  ];
  const program = `import { readFileSync } from "node:fs"; import { ${subcommand} as run } from "./target/npm/index.js";
    const args = [${callArguments.filter(Boolean).join()}]; await run(...args);
    const start = performance.now(); await run(...args); console.log(String((performance.now() - start) / 1000));`;
  return measureSelfTimedProcess(["node", "--input-type=module", "-e", program]);
}

export function measurePeer(peer: Peer, path: string): Measurement {
  return measureSelfTimedProcess(peer.buildCommand(path));
}

/** Times the page from file selection, with `view` open, until every requested result is rendered. */
export async function measurePage({ view, prepare }: Feature, path: string, browser: Browser, url: string): Promise<Measurement> {
  await using page = await browser.newPage({ viewport: { width: 1360, height: 900 } });
  const site = new Site(page, url);
  await site.open();
  await site.offlineStatus.waitFor();
  // This file warms up the worker, so that the measured file excludes its startup time.
  await site.uploadFile("first.txt", "oak 5\nash 3\nelm 1");
  await site.expectTotals(9, 3);
  if (view) await site.openView(view);
  await prepare?.(site);
  await site.waitUntilIdle();

  await page.evaluate(() => {
    addEventListener("change", () => performance.mark("file-selected"), { capture: true });
    new MutationObserver(() => performance.mark("dom-mutated")).observe(document.body, { subtree: true, childList: true, attributes: true });
  });
  await page.getByTestId("file-input").setInputFiles(path);
  await page.locator("[data-individuals]:not([data-individuals='9'])").waitFor({ timeout: 200_000 });
  await site.waitUntilIdle();
  const [startTime, endTime] = await page.evaluate(() => ["file-selected", "dom-mutated"].map((name) => performance.getEntriesByName(name).at(-1)!.startTime));

  const session = await browser.newBrowserCDPSession();
  const renderers = (await session.send("SystemInfo.getProcessInfo")).processInfo.filter(({ type }) => type === "renderer");
  const peakKilobytes = renderers.map(({ id }) => Number(/VmHWM:\s*(\d+)/.exec(readFileSync(`/proc/${id}/status`, "utf8"))?.[1] ?? 0));
  return { milliseconds: endTime - startTime, megabytes: Math.max(...peakKilobytes) / 1024 };
}
