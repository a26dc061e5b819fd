// The page object and its fixtures. They serve `dist/` from a sub-path, and fail a test on a page error or a cross-origin request.

import { readFile } from "node:fs/promises";
import { test as base, expect, type Locator, type Page } from "@playwright/test";
import { startServer } from "./server.js";

/** The entry of the navigation that holds each view. */
const SECTIONS = {
  Forecast: "Forecast",
  Plan: "Plan",
  "Each sample": "Samples",
  Diversity: "Samples",
  Check: "Check",
  "Side by side": "Methods",
  Model: "Methods",
  Bounds: "Methods",
  Repeats: "Methods",
  Authorship: "Authorship",
  Lesson: "Lesson",
};

export type View = keyof typeof SECTIONS;
export const VIEWS = Object.keys(SECTIONS) as View[];

/** A file for `setInputFiles`. */
export function createFile(name: string, content: string | Buffer): { name: string; mimeType: string; buffer: Buffer } {
  return { name, mimeType: "text/plain", buffer: Buffer.from(content) };
}

/** The page object for the site served at `url`. */
export class Site {
  readonly input: Locator;
  readonly answer: Locator;
  readonly error: Locator;
  readonly slider: Locator;
  readonly effort: Locator;
  readonly amount: Locator;
  readonly navigation: Locator;
  readonly offlineStatus: Locator;

  constructor(
    readonly page: Page,
    readonly url: string,
  ) {
    this.input = page.getByTestId("data-input");
    this.answer = page.getByTestId("answer");
    this.error = page.getByTestId("data-error");
    this.slider = page.getByRole("slider");
    this.effort = page.getByLabel("t, as a multiple");
    this.amount = page.getByLabel("The amount, in the data");
    this.navigation = page.getByTestId("navigation");
    this.offlineStatus = page.getByText("Saved for offline use.");
  }

  async open(fragment = ""): Promise<void> {
    await this.page.goto(this.url + fragment);
  }

  async expectTotals(individuals: number, types: number): Promise<void> {
    await expect(this.answer).toHaveAttribute("data-individuals", String(individuals));
    await expect(this.answer).toHaveAttribute("data-types", String(types));
  }

  /** Waits until an answer is displayed and no worker request is pending. */
  async waitUntilIdle(): Promise<void> {
    await this.answer.waitFor();
    await this.page.evaluate(() => new Promise(requestAnimationFrame));
    await this.page.locator(".results:not([data-working])").waitFor({ timeout: 200_000 });
    await this.page.evaluate(() => new Promise(requestAnimationFrame));
  }

  /** Waits until no CSS transition is pending or running, so that colours have their final values. */
  async waitForTransitions(): Promise<void> {
    await this.page.locator(".results:not([data-working])").waitFor({ state: "attached" });
    // A transition inside a closed `<details>` may never finish.
    await this.page.waitForFunction(() =>
      document.getAnimations().every(({ effect, playState }) => playState !== "running" || !(effect as KeyframeEffect).target?.checkVisibility()),
    );
  }

  async uploadFile(name: string, content: string | Buffer): Promise<void> {
    await this.page.getByTestId("file-input").setInputFiles(createFile(name, content));
  }

  /** Pastes `text` into the data box, at its current selection. */
  async pasteData(text: string): Promise<void> {
    await this.page.evaluate((text) => navigator.clipboard.writeText(text), text);
    await this.input.press("ControlOrMeta+v");
  }

  /** Opens the example whose name contains `name`. */
  async openExample(name: string): Promise<void> {
    const menu = this.page.getByLabel("Examples");
    await menu.selectOption({ label: (await menu.locator("option", { hasText: name }).textContent())! });
  }

  async selectSample(name: string): Promise<void> {
    await this.page.getByRole("combobox", { name: "Sample", exact: true }).selectOption({ label: name });
  }

  async changeSetting(label: "Rows used, K" | "Allowance, γ" | "Price of a miss, μ", value: string): Promise<void> {
    const field = this.page.getByLabel(label);
    if (!(await field.isVisible())) await this.page.locator("summary", { hasText: "Settings" }).click();
    await field.fill(value);
    await field.press("Enter");
  }

  /** Opens `view`. With one sample, "Each sample" gives Diversity. */
  async openView(view: View): Promise<void> {
    const section = SECTIONS[view];
    await this.navigation.getByRole("button", { name: section }).click();
    const hasTabs = section === "Methods" || (view === "Diversity" && this.page.url().includes("view=samples"));
    if (hasTabs) await this.page.getByRole("group", { name: section, exact: true }).getByRole("button", { name: view }).click();
  }

  /** Returns the SVG element of the chart whose test id is `chart-${chartId}`. */
  getChart(chartId: string): Locator {
    return this.page.getByTestId(`chart-${chartId}`).locator("svg");
  }

  /** Loads `url` in a new document, even if it differs from the current URL only in its fragment. */
  async openInNewDocument(url: string): Promise<void> {
    await this.page.goto("about:blank");
    await this.page.goto(url);
  }

  /** Clicks `button` and returns the file that it downloads. */
  async downloadFile(button: Locator): Promise<{ name: string; content: Buffer }> {
    const [download] = await Promise.all([this.page.waitForEvent("download"), button.click()]);
    return { name: download.suggestedFilename(), content: await readFile(await download.path()) };
  }

  /** Opens the Export menu, and returns its button called `name`. */
  async revealExportButton(name: string): Promise<Locator> {
    if (!(await this.page.locator(".export[open]").isVisible())) await this.page.locator(".export summary").click();
    return this.page.getByRole("button", { name });
  }

  /** Returns the text of the file that the Export menu's button `name` saves. */
  async exportText(name: string): Promise<string> {
    return (await this.downloadFile(await this.revealExportButton(name))).content.toString();
  }

  async copyLink(): Promise<string> {
    await this.page.getByTestId("copy-link").click();
    await expect(this.page.getByText("Copied.")).toBeVisible();
    return this.page.evaluate(() => navigator.clipboard.readText());
  }
}

export const test = base.extend<{ site: Site }, { url: string }>({
  url: [
    // eslint-disable-next-line no-empty-pattern -- Playwright reads a fixture's dependencies from this pattern.
    async ({}, use) => {
      const server = await startServer("dist");
      await use(server.url);
      server.stop();
    },
    { scope: "worker" },
  ],

  site: async ({ page, context, url }, use) => {
    const errors: string[] = [];
    page.on("pageerror", (error) => errors.push(error.message));
    page.on("console", (message) => message.type() === "error" && errors.push(message.text()));
    context.on("request", (request) => {
      if (new URL(request.url()).origin !== new URL(url).origin) errors.push(request.url());
    });
    await use(new Site(page, url));
    expect(errors).toEqual([]);
    expect(await page.locator("body").innerHTML()).not.toMatch(/NaN|>-?inf</);
  },
});

export { expect };
