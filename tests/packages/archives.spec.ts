import { execFileSync } from "node:child_process";
import { readFileSync } from "node:fs";
import { expect } from "@playwright/test";
import { startServer } from "../server.js";
import { Site } from "../site.js";
import { test } from "./installed.js";

test("the unpacked site parses input and shows an answer", async ({ installed, page }) => {
  const server = await startServer(installed.siteDirectory);
  const site = new Site(page, server.url);
  await site.open();
  await site.input.fill("oak 5\nash 3");
  await site.expectTotals(8, 2);
  server.stop();
});

test("the Python example in docs/command.md runs the unpacked command", ({ installed }) => {
  const [, program] = /```python\n(.*?)```/s.exec(readFileSync("docs/command.md", "utf8"))!;
  const env = { ...process.env, PATH: `${installed.commandDirectory}:${process.env.PATH}` };
  expect(execFileSync("python3", ["-c", program], { env }).toString()).toMatch(/^\[{'t': 1.0, 'status': 'ok', 'new': \d/);
});

test("the unpacked command runs, and its Bash completion works", ({ installed }) => {
  expect(installed.runCommand(["estimate"], "oak 5\nash 3")).toMatchObject({ samples: [{ individuals: 8, types: 2 }] });
  const script = 'source completions/unseen.bash; COMP_WORDS=(unseen plan --cov); COMP_CWORD=2; _unseen unseen --cov plan; echo "${COMPREPLY[@]}"';
  expect(execFileSync("bash", ["-c", script], { cwd: installed.commandDirectory }).toString()).toBe("--coverage\n");
});
