import { AxeBuilder } from "@axe-core/playwright";
import type { Page } from "@playwright/test";
import { expect, type Site, test, VIEWS } from "../site.js";

async function auditPage(page: Page, stateName: string): Promise<void> {
  await page.waitForFunction(() => [...document.querySelectorAll(".chart:not(.absent) .frame")].every((frame) => !frame.checkVisibility() || frame.querySelector("svg")));
  const { violations } = await new AxeBuilder({ page }).setLegacyMode().analyze();
  expect.soft(violations.map(({ id, nodes }) => `${id}: ${nodes.map((node) => node.target.join()).join("; ")}`), stateName).toEqual([]);
  expect.soft(await page.evaluate(() => document.documentElement.scrollWidth - innerWidth), stateName).toBeLessThanOrEqual(0);
}

async function auditViews(site: Site): Promise<void> {
  for (const view of VIEWS) {
    await site.openView(view);
    await site.waitUntilIdle();
    await auditPage(site.page, view);
  }
}

for (const [colorScheme, width] of [["light", 1360], ["dark", 360]] as const) {
  test.describe(`${colorScheme}, at ${width} px`, () => {
    test.use({ colorScheme, reducedMotion: "reduce", viewport: { width, height: 900 } });
    test.slow();

    test("every view and lesson step has no axe violations and no horizontal overflow", async ({ site, page }) => {
      await site.open();
      await site.waitUntilIdle();
      await auditViews(site);
      for (const step of (await page.getByRole("group", { name: "Steps" }).getByRole("button").all()).slice(1)) {
        await step.click();
        await site.waitUntilIdle();
        await auditPage(page, await step.innerText());
      }
    });

    test("multiple samples, expanded details, dialogs and an error cause no axe violations or horizontal overflow", async ({ site, page }) => {
      await site.open();
      await site.openExample("Three sites");
      await site.openView("Diversity");
      await site.waitUntilIdle();
      await page.evaluate(() => document.querySelectorAll("main details").forEach((details) => details.setAttribute("open", "")));
      await site.waitUntilIdle();
      await auditPage(page, "all details expanded");
      await site.openView("Each sample");
      await site.waitUntilIdle();
      await auditPage(page, "each sample");
      await site.openView("Forecast");
      for (const name of ["Names", "Enlarge"]) {
        await page.getByRole("button", { name }).first().click();
        await auditPage(page, name);
        await page.getByRole("button", { name: "Done" }).click();
      }
      await site.input.fill("oak 5\nash -3\nelm 2");
      await expect(site.error).toBeVisible();
      // The colour transition must finish before axe measures contrast.
      await site.waitForTransitions();
      await auditPage(page, "an error");
    });
  });
}

test("every control is reachable by keyboard, and the answer is a status region", async ({ site, page }) => {
  await site.open("#v=1&view=plan&example=gap");
  await site.waitUntilIdle();
  await expect(site.answer).toHaveRole("status");
  const controls = page.locator(":is(button, select, textarea, input):enabled, summary, [tabindex='0']").filter({ visible: true });
  const controlCount = await controls.evaluateAll((elements) => elements.map((element) => element.setAttribute("data-unreached", "")).length);
  for (let press = 0; press < controlCount; press++) {
    await page.keyboard.press("Tab");
    await page.evaluate(() => document.activeElement?.removeAttribute("data-unreached"));
  }
  await expect(page.locator("[data-unreached]")).toHaveCount(0);

  await site.input.focus();
  await page.keyboard.press("ControlOrMeta+a");
  await page.keyboard.type("oak 5\nash 3\nelm 1");
  await site.expectTotals(9, 3);
  await site.slider.focus();
  const historyLength = await page.evaluate(() => history.length);
  for (let press = 0; press < 5; press++) await page.keyboard.press("ArrowRight");
  await expect(site.answer).toContainText("1.5×");
  expect(await page.evaluate(() => history.length)).toBe(historyLength + 1);
  expect(page.url()).toContain("t=1.5");
});

test("focus moves to a related element when the focused control is removed", async ({ site, page }) => {
  await site.open();
  await page.getByRole("button", { name: "See why the series explodes" }).press("Enter");
  await expect(page.getByRole("article")).toBeFocused();
  const menu = page.locator(".export summary");
  await menu.press("Enter");
  await Promise.all([page.waitForEvent("download"), page.getByRole("button", { name: "Methods paragraph" }).press("Enter")]);
  await expect(menu).toBeFocused();
  await site.input.fill("40 22 13 9 6 4 3 2 2 2 1 1 1 1 1");
  await page.getByRole("button", { name: "Read it that way" }).press("Enter");
  await expect(site.answer).toBeFocused();
});

test("the print layout is one light page with the answer and charts but no buttons", async ({ site, page }) => {
  await site.open();
  await site.waitUntilIdle();
  await page.emulateMedia({ media: "print", colorScheme: "dark" });
  await expect(page.locator("body")).toHaveCSS("background-color", "rgb(255, 255, 255)");
  for (const content of [site.answer, site.getChart("accumulation"), site.getChart("forecast"), site.getChart("series")]) await expect(content).toBeVisible();
  await expect(page.getByRole("button").filter({ visible: true })).toHaveCount(0);
  expect((await page.pdf({ format: "A4" })).toString("latin1").match(/\/Type \/Page\b/g)).toHaveLength(1);
});
