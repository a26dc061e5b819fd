import { cpSync, readdirSync, readFileSync, renameSync, writeFileSync } from "node:fs";
import { setTimeout } from "node:timers/promises";
import { gzipSync } from "node:zlib";
import { expect, type Page, test } from "@playwright/test";
import { type StaticServer, startServer } from "../server.js";
import { Site } from "../site.js";

const WORKBOOK = readFileSync("tests/fixtures/files/wood.xlsx");
const RELEASE = readdirSync("dist").find((name) => /^[0-9a-f]{16}$/.test(name))!;
const WORKER_PATH = `/${RELEASE}/unseen-worker_bg.wasm`;
/** Matches the constant in `www/offline/offline.js`. */
const NAVIGATION_TIMEOUT_MS = 3000;

async function openAndCacheSite(page: Page, server: StaticServer): Promise<Site> {
  const site = new Site(page, server.url);
  await site.open();
  await site.expectTotals(884_647, 31_534);
  await expect(site.offlineStatus).toBeVisible();
  return site;
}

async function goOffline(site: Site, server: StaticServer): Promise<void> {
  server.stop();
  await (await site.page.context().newCDPSession(site.page)).send("Network.clearBrowserCache");
  await site.openInNewDocument(`${site.url}#v=1&t=10&example=butterflies`);
  await expect(site.answer).toContainText("Add 10×");
}

function listCachedUrls(page: Page): Promise<string[]> {
  return page.evaluate(async () => {
    const requestsPerCache = (await caches.keys()).map(async (name) => (await caches.open(name)).keys());
    return (await Promise.all(requestsPerCache)).flat().map((request) => request.url);
  });
}

test("a first visit fetches at most 1,600,000 bytes gzipped, including the offline cache", async ({ page }) => {
  const server = await startServer("dist");
  await openAndCacheSite(page, server);
  await page.waitForLoadState("networkidle");
  server.stop();
  const sizes = server.requestedPaths.map((path) => gzipSync(readFileSync(`dist${path.replace(/\/$/, "/index.html")}`)).length);
  const totalBytes = sizes.reduce((sum, size) => sum + size);
  console.log(`first load: ${totalBytes} bytes in ${sizes.length} requests`);
  expect(totalBytes).toBeLessThanOrEqual(1_600_000);
});

test("a first visit fetches each file once, and a second visit fetches no file of the release", async ({ page }) => {
  const server = await startServer("dist");
  const site = await openAndCacheSite(page, server);
  const listReleasePaths = (): string[] => server.requestedPaths.filter((path) => path.includes(RELEASE)).sort();
  const expectedPaths = readdirSync(`dist/${RELEASE}`).map((name) => `/${RELEASE}/${name}`).sort();
  expect(listReleasePaths()).toEqual(expectedPaths);
  await site.openInNewDocument(server.url);
  await expect(site.offlineStatus).toBeVisible();
  expect(listReleasePaths()).toEqual(expectedPaths);
  server.stop();
});

test("after a visit without interaction, text, files, views, workbooks and Export work offline", async ({ page }) => {
  const server = await startServer("dist");
  const site = await openAndCacheSite(page, server);
  await goOffline(site, server);
  await expect(site.offlineStatus).toBeVisible();
  await site.input.fill("oak 5\nash 3");
  await site.expectTotals(8, 2);
  await site.uploadFile("moths.csv", readFileSync("tests/fixtures/files/moths.csv"));
  await site.expectTotals(120, 14);
  await site.openView("Diversity");
  await expect(site.getChart("q0")).toBeVisible();
  await site.uploadFile("wood.xlsx", WORKBOOK);
  await site.expectTotals(10, 4);
  expect(JSON.parse(await site.exportText("Report (JSON)"))).toMatchObject({ samples: [{ name: "data", types: 4 }, { name: "North" }, { name: "South" }] });
});

test("the page does not claim to work offline until every file is cached", async ({ page }) => {
  const server = await startServer("dist");
  const iconPath = `/${RELEASE}/icon.svg`;
  const [iconRequest, iconResponse] = [Promise.withResolvers<void>(), Promise.withResolvers<void>()];
  server.overrides.set(iconPath, (response) => {
    iconRequest.resolve();
    void iconResponse.promise.then(() => response.end(readFileSync(`dist${iconPath}`)));
  });
  const site = new Site(page, server.url);
  await site.open();
  await site.waitUntilIdle();
  await iconRequest.promise;
  await expect.poll(() => page.evaluate(async () => (await navigator.serviceWorker.getRegistration())?.installing?.state)).toBe("installing");
  await expect(site.offlineStatus).toBeHidden();
  iconResponse.resolve();
  await expect(site.offlineStatus).toBeVisible();
  server.stop();
});

test("a page whose body outlasts the navigation timeout is still displayed", async ({ page }) => {
  const server = await startServer("dist");
  const site = await openAndCacheSite(page, server);
  const html = readFileSync("dist/index.html");
  server.overrides.set("/", (response) => {
    response.writeHead(200, { "Content-Type": "text/html" }).write(html.subarray(0, 100));
    // This delay is the simulated connection, not a wait for the page.
    void setTimeout(NAVIGATION_TIMEOUT_MS + 1000).then(() => response.end(html.subarray(100)));
  });
  await site.openInNewDocument(server.url);
  await site.expectTotals(884_647, 31_534);
  server.stop();
});

test("the cached page is displayed if the server does not respond within the navigation timeout", async ({ page }) => {
  const server = await startServer("dist");
  const site = await openAndCacheSite(page, server);
  server.overrides.set("/", () => {});
  await site.openInNewDocument(server.url);
  await site.expectTotals(884_647, 31_534);
  server.stop();
});

test("the next visit loads only the new release's files and evicts the old release from the cache", async ({ page }, testInfo) => {
  const [directory, nextRelease] = [testInfo.outputPath("site"), "0123456789abcdef"];
  cpSync("dist", directory, { recursive: true });
  const server = await startServer(directory);
  const site = await openAndCacheSite(page, server);

  renameSync(`${directory}/${RELEASE}`, `${directory}/${nextRelease}`);
  for (const file of ["index.html", "offline.js"]) {
    writeFileSync(`${directory}/${file}`, readFileSync(`dist/${file}`, "utf8").replaceAll(RELEASE, nextRelease));
  }
  await site.openInNewDocument(server.url);
  await site.expectTotals(884_647, 31_534);
  const extractReleaseIds = (files: string[]): string[] => [...new Set(files.flatMap((file) => /[0-9a-f]{16}/.exec(file) ?? []))];
  const listLoadedUrls = (): Promise<string[]> => page.evaluate(() => performance.getEntriesByType("resource").map((entry) => entry.name));
  expect(extractReleaseIds(await listLoadedUrls())).toEqual([nextRelease]);

  await expect.poll(async () => extractReleaseIds(await listCachedUrls(page))).toEqual([nextRelease]);
  await goOffline(site, server);
  expect(extractReleaseIds(await listLoadedUrls())).toEqual([nextRelease]);
});

test("the data box works during the worker's download, whose progress is measured in uncompressed bytes", async ({ page }) => {
  const [server, secondHalf] = [await startServer("dist"), Promise.withResolvers<void>()];
  const module = readFileSync(`dist${WORKER_PATH}`);
  const compressed = gzipSync(module, { level: 0 });
  server.overrides.set(WORKER_PATH, (response) => {
    const middle = compressed.length >> 1;
    response.writeHead(200, { "Content-Encoding": "gzip" }).write(compressed.subarray(0, middle));
    void secondHalf.promise.then(() => response.end(compressed.subarray(middle)));
  });
  const site = new Site(page, server.url);
  await page.goto(server.url, { waitUntil: "commit" });
  const progress = page.getByRole("progressbar", { name: "Downloading" });
  await expect.poll(async () => Number(await progress.getAttribute("value"))).toBeCloseTo(0.5, 1);
  await site.input.fill("oak 5\nash 3");
  await expect(page.getByTestId("copy-link")).toBeDisabled();
  await expect(site.offlineStatus).toBeHidden();
  secondHalf.resolve();
  await site.expectTotals(8, 2);
  await expect(progress).toBeHidden();
  server.stop();
});

test("the worker's download starts before the page's module has arrived", async ({ page }) => {
  const server = await startServer("dist");
  server.overrides.set(`/${RELEASE}/unseen-page_bg.wasm`, () => {});
  await page.goto(server.url, { waitUntil: "commit" });
  await expect.poll(() => server.requestedPaths).toContain(WORKER_PATH);
  server.stop();
});

for (const name of ["unseen-page_bg.wasm", "unseen-worker_bg.wasm", "unseen-worker.js"]) {
  test(`an error page that is cached in place of ${name} is bypassed, and not kept for offline use`, async ({ page }) => {
    const [server, path] = [await startServer("dist"), `/${RELEASE}/${name}`];
    server.overrides.set(path, (response) => {
      server.overrides.delete(path);
      response.end("<html>");
    });
    await goOffline(await openAndCacheSite(page, server), server);
  });
}

test("a failed download of the worker is reported, and a retry keeps the input", async ({ page }) => {
  const server = await startServer("dist");
  server.overrides.set(WORKER_PATH, (response) => response.writeHead(503).end());
  const site = new Site(page, server.url);
  await site.open();
  await expect(page.getByRole("alert").filter({ hasText: "could not be downloaded" })).toBeVisible();
  await site.uploadFile("wood.xlsx", WORKBOOK);
  await expect(site.offlineStatus).toBeHidden();
  server.overrides.clear();
  await page.getByRole("button", { name: "Try again" }).click();
  await site.expectTotals(10, 4);
  await expect(site.offlineStatus).toBeVisible();
  server.stop();
});

test("a failed download of the page's module is reported, and can be retried", async ({ page }) => {
  const server = await startServer("dist");
  server.overrides.set(`/${RELEASE}/unseen-page_bg.wasm`, (response) => response.writeHead(503).end());
  const site = new Site(page, server.url);
  await site.open();
  await expect(page.getByText("Unseen could not start")).toBeVisible();
  server.overrides.clear();
  await page.getByRole("button", { name: "Try again" }).click();
  await site.expectTotals(884_647, 31_534);
  server.stop();
});

test("the page works in a browser that lacks Response.bytes and Blob.bytes", async ({ page }) => {
  await page.addInitScript(() => [Response, Blob].forEach(({ prototype }) => Reflect.deleteProperty(prototype, "bytes")));
  const server = await startServer("dist");
  const site = await openAndCacheSite(page, server);
  expect(await page.evaluate(() => "bytes" in Response.prototype || "bytes" in Blob.prototype)).toBe(false);
  await site.uploadFile("wood.xlsx", WORKBOOK);
  await site.expectTotals(10, 4);
  server.stop();
});

test("the worker cannot reach another origin", async ({ page }) => {
  const [server, otherServer] = [await startServer("dist"), await startServer("dist")];
  const site = await openAndCacheSite(page, server);
  const fetchOtherOrigin = (): Promise<string> =>
    page.workers()[0].evaluate((url) => fetch(url, { mode: "no-cors" }).then(() => "sent", () => "refused"), otherServer.url);
  expect(await fetchOtherOrigin()).toBe("refused");
  await site.uploadFile("wood.xlsx", WORKBOOK);
  await site.expectTotals(10, 4);
  expect(page.workers()).toHaveLength(1);
  expect(await fetchOtherOrigin()).toBe("refused");
  expect(otherServer.requestedPaths).toEqual([]);
  server.stop();
  otherServer.stop();
});
