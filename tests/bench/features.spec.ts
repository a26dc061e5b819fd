// Prints the rows of the table in docs/performance.md. No duration is asserted, because durations depend on the machine.

import { expect, test } from "../site.js";
import { FEATURES } from "./features.js";
import { measureCommand, measurePackage, measurePage, measurePeer, type Measurement } from "./measure.js";

const REPETITION_COUNT = Number(process.env.TURNS ?? 3);

const formatNumber = (value: number): string => value.toLocaleString("en", { maximumSignificantDigits: 2 });

function selectMedian(measurements: Measurement[]): Measurement {
  return measurements.toSorted((a, b) => a.milliseconds - b.milliseconds)[measurements.length >> 1];
}

for (const feature of FEATURES) {
  for (const [inputIndex, input] of feature.inputs.entries()) {
    test(`${feature.name}, ${input.name}`, async ({ browser, url }) => {
      const [path, peer] = [input.ensureFile(), inputIndex > 0 && feature.peer?.skipsLargeInput ? undefined : feature.peer];
      const repetitions: Measurement[][] = [];
      for (let repetition = 0; repetition < REPETITION_COUNT; repetition++) {
        const unseenRuns = [measureCommand(feature, path), measurePackage(feature, path), await measurePage(feature, path, browser, url)];
        repetitions.push(peer ? [...unseenRuns, measurePeer(peer, path)] : unseenRuns);
      }
      const measurements = repetitions[0].map((_, index) => selectMedian(repetitions.map((repetition) => repetition[index])));
      const [unseenRuns, peerRun] = [measurements.slice(0, 3), measurements.at(3)];
      if (peerRun?.types) expect(unseenRuns[0].types).toBe(peerRun.types);

      const formatCell = (run: Measurement): string => `${formatNumber(run.milliseconds)} ms, ${formatNumber(run.megabytes)} MB`;
      const ratios = peerRun && unseenRuns.map((run) => formatNumber(peerRun.milliseconds / run.milliseconds)).join(" / ");
      console.log(`| ${[feature.name, input.name, ...unseenRuns.map(formatCell), peerRun && `${peer?.name}: ${formatCell(peerRun)}`, ratios].join(" | ")} |`);
    });
  }
}
