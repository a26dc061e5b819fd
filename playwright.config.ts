import { defineConfig } from "@playwright/test";

export default defineConfig({
  outputDir: "target/playwright",
  reporter: "list",
  forbidOnly: Boolean(process.env.CI),
  workers: 2,
  fullyParallel: true,
  expect: { timeout: 15_000 },
  use: {
    viewport: { width: 1360, height: 900 },
    permissions: ["clipboard-read", "clipboard-write"],
    launchOptions: { executablePath: process.env.CHROMIUM || undefined },
  },
  projects: [
    { name: "tests", testDir: "tests/e2e" },
    { name: "packages", testDir: "tests/packages" },
    // Benchmarks run serially: they measure durations and share the input files in target/bench.
    { name: "bench", testDir: "tests/bench", workers: 1, fullyParallel: false, timeout: 300_000 },
  ],
});
