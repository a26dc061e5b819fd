// A fixture that unpacks and installs the release packages outside the checkout, in one temporary directory per worker.

import { execFileSync } from "node:child_process";
import { globSync, mkdtempDisposableSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join, resolve } from "node:path";
import { pathToFileURL } from "node:url";
import { test as base } from "@playwright/test";
import type * as Api from "../../crates/js/package/index.js";

interface Installation {
  directory: string;
  siteDirectory: string;
  /** The directory that contains the `unseen` executable. */
  commandDirectory: string;
  api: typeof Api;
  /** Runs the command with `args` and `--json`, writes `input` to its stdin, and returns the parsed output. */
  runCommand: (args: string[], input: string | Uint8Array) => unknown;
}

export const test = base.extend<object, { installed: Installation }>({
  installed: [
    // eslint-disable-next-line no-empty-pattern -- Playwright reads a fixture's dependencies from this pattern.
    async ({}, use) => {
      using temporaryDirectory = mkdtempDisposableSync(join(tmpdir(), "unseen-"));
      const directory = temporaryDirectory.path;
      for (const archive of globSync("target/packages/*.tar.gz")) execFileSync("tar", ["-xzf", archive, "-C", directory]);
      writeFileSync(`${directory}/package.json`, '{"type": "module"}');
      writeFileSync(`${directory}/api.js`, 'export * from "unseen-species";');
      execFileSync("npm", ["install", "--offline", resolve(globSync("target/packages/*.tgz")[0])], { cwd: directory });

      const [siteDirectory, commandDirectory] = ["unseen-site-*", "unseen-[0-9]*"].map((pattern) => globSync(`${directory}/${pattern}`)[0]);
      const api = (await import(pathToFileURL(`${directory}/api.js`).href)) as typeof Api;
      const runCommand = ([subcommand, ...args]: string[], input: string | Uint8Array): unknown =>
        JSON.parse(execFileSync(`${commandDirectory}/unseen`, [subcommand, "-", ...args, "--json"], { input, cwd: directory, maxBuffer: 1e8 }).toString());
      await use({ directory, siteDirectory, commandDirectory, api, runCommand });
    },
    { scope: "worker" },
  ],
});
