// Prints the page's latency and frame rate. No duration is asserted, because durations depend on the machine.

import type { Page } from "@playwright/test";
import { test, VIEWS } from "../site.js";

const DRAG_FRAMES = 210;

/** Moves the slider on each of `DRAG_FRAMES` animation frames, and returns a summary of the timings. */
function measureSliderDrag(page: Page): Promise<string> {
  return page.evaluate(async (frameCount: number) => {
    const slider = document.querySelector<HTMLInputElement>("input[type=range]")!;
    const countAnswers = (): number => performance.getEntriesByName("unseen:answer").length;
    const waitForFrame = (): Promise<number> => new Promise(requestAnimationFrame);
    let longTaskCount = 0;
    new PerformanceObserver((list) => (longTaskCount += list.getEntries().length)).observe({ type: "longtask" });

    const [frameTimes, initialAnswerCount] = [[await waitForFrame()], countAnswers()];
    for (let step = 0; step < frameCount; step++) {
      slider.value = String(step % (Number(slider.max) + 1));
      slider.dispatchEvent(new Event("input", { bubbles: true }));
      frameTimes.push(await waitForFrame());
    }
    const seconds = (frameTimes[frameCount] - frameTimes[0]) / 1000;
    const maxFrameDuration = Math.max(...frameTimes.slice(1).map((time, index) => time - frameTimes[index]));
    const formatRate = (count: number): string => (count / seconds).toFixed(1);
    return `${formatRate(frameCount)} frames/s, ${formatRate(countAnswers() - initialAnswerCount)} answers/s, slowest frame ${maxFrameDuration.toFixed(0)} ms, ${longTaskCount} tasks over 50 ms`;
  }, DRAG_FRAMES);
}

function getLastAnswerTime(page: Page): Promise<number> {
  return page.evaluate(() => performance.getEntriesByName("unseen:answer").at(-1)!.startTime);
}

test("measures the time to the first answer and the frame rate of a slider drag", async ({ site, page }) => {
  await site.open();
  await site.expectTotals(884_647, 31_534);
  console.log(`first answer ${(await getLastAnswerTime(page)).toFixed(0)} ms after navigation`);
  await site.offlineStatus.waitFor();
  for (const view of VIEWS) {
    if (view === "Each sample") await site.openExample("Three sites");
    await site.waitUntilIdle();
    await site.openView(view);
    await site.waitUntilIdle();
    console.log(`${view}: ${await measureSliderDrag(page)}`);
    if (view === "Each sample") await site.openExample("Shakespeare");
  }
  for (const step of await page.getByRole("group", { name: "Steps" }).getByRole("button").all()) {
    await step.click();
    await site.waitUntilIdle();
    console.log(`Lesson, ${await step.innerText()}: ${await measureSliderDrag(page)}`);
  }
});
