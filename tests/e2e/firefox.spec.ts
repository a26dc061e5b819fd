// Playwright supports only its own patched Firefox, so this test uses Puppeteer to drive a standard release.

import { expect, test } from "@playwright/test";
import { launch } from "puppeteer-core";
import { startServer } from "../server.js";

test("the example, the slider, pasted data, a workbook, a reload, a view and an offline link work in Firefox", async () => {
  test.slow();
  const server = await startServer("dist");
  await using browser = await launch({ browser: "firefox", executablePath: process.env.FIREFOX });
  const [page, errors] = [await browser.newPage(), [] as string[]];
  page.on("pageerror", (error) => errors.push(String(error)));
  const getAnswerText = (): Promise<string> => page.evaluate(() => document.querySelector("[data-testid=answer]")?.textContent ?? "");

  await page.goto(server.url);
  await expect.poll(getAnswerText).toMatch(/about 11,[45]00 new words/);
  await page.waitForSelector("[data-testid=chart-series] svg");
  await page.focus("input[type=range]");
  await page.keyboard.press("End");
  await expect.poll(getAnswerText).toContain("at least 30,000 new words");

  await page.click("[data-testid=data-input]");
  await page.evaluate(() => navigator.clipboard.writeText("oak 5\nash 3"));
  await page.keyboard.down("Control");
  await page.keyboard.press("v");
  await page.keyboard.up("Control");
  await page.waitForSelector("[data-individuals='8'][data-types='2']");
  await page.waitForSelector("footer ::-p-text(Saved for offline use)");
  expect(server.requestedPaths.filter((path) => path.endsWith(".wasm"))).toHaveLength(2);
  await page.reload();
  await page.waitForSelector("[data-individuals='8'][data-types='2']");

  await (await page.$("input[type=file]"))!.uploadFile("tests/fixtures/files/wood.xlsx");
  await page.waitForSelector("[data-individuals='10'][data-types='4']");
  await page.reload();
  await page.waitForSelector("[data-individuals='10'][data-types='4']");
  await page.waitForSelector("[data-testid=chart-accumulation] svg");
  await page.locator("nav button::-p-text(Samples)").click();
  await page.locator(".tabs button::-p-text(Diversity)").click();
  await page.waitForSelector("[data-testid=chart-q0] svg");
  await page.locator("[data-testid=copy-link]").click();
  await page.waitForFunction(() => location.hash.includes("&d="));
  const [link, expectedAnswer] = [await page.evaluate(() => location.href), await getAnswerText()];

  server.stop();
  await page.goto("about:blank");
  await page.goto(link);
  await expect.poll(getAnswerText).toBe(expectedAnswer);
  await page.waitForSelector("[data-testid=chart-q0] svg");
  expect(errors).toEqual([]);
});
