/** Returns a Park–Miller generator of uniform numbers in (0, 1), determined by `seed`. */
export function createUniformGenerator(seed: number): () => number {
  const drawNext = (): number => (seed = (seed * 48_271) % 2_147_483_647) / 2_147_483_647;
  // The first outputs are discarded because a small `seed` makes them close to 0.
  for (let skipped = 0; skipped < 3; skipped++) drawNext();
  return drawNext;
}

/** Returns a noisy frequency table of about `typeCount` types, in which n_x is proportional to x^(−`exponent`). */
export function generateSpectrum(typeCount: number, exponent: number, random: () => number): string {
  let text = "x\tn_x\n";
  for (let x = 1; x <= 5000; x++) {
    const mean = typeCount * (x ** (1 - exponent) - (x + 1) ** (1 - exponent));
    const count = Math.floor(mean + (random() - 0.5) * 3.4 * Math.sqrt(mean) * Math.min(1, mean) + random());
    if (count > 0 || x === 1) text += `${x}\t${Math.max(1, count)}\n`;
  }
  return `${text}>5000\t0\n`;
}
