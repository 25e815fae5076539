import { median } from '../harness/statistics.mjs';

export const SAME = 'same within noise';
/** Medians closer than this share are the same, however steady the samples. */
const LEAST_CHANGE = 0.05;
/** Of all pairs of one sample from each build, this share must point the way that the medians do. */
const AGREEMENT = 0.9;
/** Fewer samples than this often fall apart into two groups by chance. */
const ENOUGH_SAMPLES = 4;

const range = (samples) => Math.max(...samples) - Math.min(...samples);

/** How this build's samples of a figure, `own`, stand to the `other` build's. */
export function verdict({ other, own, better, slack }) {
  const change = median(own) - median(other);
  const few = Math.min(other.length, own.length) < ENOUGH_SAMPLES;
  const scatter = few ? 2 * Math.max(range(other), range(own)) : 0;
  const noise = Math.max(slack, scatter, LEAST_CHANGE * Math.abs(median(other)));
  const agreeing = own.flatMap((a) => other.filter((b) => Math.sign(a - b) === Math.sign(change))).length;
  if (Math.abs(change) <= noise || agreeing < AGREEMENT * own.length * other.length) return SAME;
  return better === (change > 0 ? 'more' : 'less') ? 'better' : 'worse';
}
