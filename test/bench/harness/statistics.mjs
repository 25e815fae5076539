export function median(samples) {
  const sorted = samples.toSorted((a, b) => a - b);
  return (sorted[(sorted.length - 1) >> 1] + sorted[sorted.length >> 1]) / 2;
}

/** Three significant digits, but never fewer than the whole number has. */
export function figure(value) {
  const digits = Math.abs(value) >= 100 ? { maximumFractionDigits: 0 } : { maximumSignificantDigits: 3 };
  return value.toLocaleString('en', digits);
}

/** The median, with the least and the greatest sample. */
export function spread(samples) {
  if (samples.length === 1) return figure(samples[0]);
  return `${figure(median(samples))} (${figure(Math.min(...samples))}–${figure(Math.max(...samples))})`;
}

/** Samples each subject in turn, round after round, so that a slow spell hits them all. Gives samples by name. */
export async function interleave(subjects, rounds, sample) {
  const samples = Object.fromEntries(subjects.map(({ name }) => [name, []]));
  for (let round = 0; round < rounds; round++) {
    for (const subject of round % 2 ? subjects.toReversed() : subjects) {
      samples[subject.name].push(await sample(subject));
    }
  }
  return samples;
}

/** The ratio of two medians; NaN if `--engines` left either out. */
export const ratio = (samples, baseline) => (samples && baseline ? median(samples) / median(baseline) : NaN);

/**
 * A figure for a comparison of builds, of which less is better. A difference within `slack`, in the figure's
 * own unit, never counts.
 */
export const cost = (name, samples, slack = 0) => ({ name, samples, slack, better: 'less' });

/** Likewise, where more is better. */
export const merit = (name, samples, slack = 0) => ({ name, samples, slack, better: 'more' });

/** A table of samples by name, which are costs. */
export const sampleTable = (unit, samples) => ({
  figures: Object.entries(samples).map(([name, values]) => cost(`${name}, ${unit}`, values)),
  columns: ['', unit],
  rows: Object.entries(samples).map(([name, values]) => [name, spread(values)]),
});

export const atMost = (name, value, limit, unit = '×') => ({
  name,
  value,
  result: figure(value) + unit,
  goal: `at most ${figure(limit)}${unit}`,
  met: value <= limit,
  // These are quotients and differences of noisy figures, and some lie close to zero.
  figure: cost(name, [value], limit / 2),
});

export const atLeast = (name, value, limit, unit = '×') => ({
  name,
  value,
  result: figure(value) + unit,
  goal: `at least ${figure(limit)}${unit}`,
  met: value >= limit,
  figure: merit(name, [value]),
});
