import type { Easing } from '../../../shared/actions/index.js';
import { EASING_NAME } from '../../../shared/actions/notation.js';
import { timelinesFor } from './extension.js';

/** Eases `progress` in place. A function from number to number would box both at a call site that sees many. */
export interface Ease {
  (state: { progress: number }): void;
  /** Set if it may take 0 and 1 to other values. */
  movesEnds?: boolean;
}

const power =
  (exponent: number): Ease =>
  (state) => {
    const t = state.progress;
    for (let i = 1; i < exponent; i++) state.progress *= t;
  };

/** Each curve as it eases in. */
const CURVES: Record<string, Ease> = {
  Quad: power(2),
  Cubic: power(3),
  Quart: power(4),
  Quint: power(5),
  Sine(state) {
    state.progress = 1 - Math.cos((state.progress * Math.PI) / 2);
  },
  Expo(state) {
    state.progress = (2 ** (10 * state.progress) - 1) / 1023;
  },
  Circ(state) {
    state.progress = 1 - Math.sqrt(1 - state.progress * state.progress);
  },
  Back(state) {
    const t = state.progress;
    state.progress = t * t * (2.70158 * t - 1.70158);
  },
  Elastic(state) {
    const t = state.progress - 1;
    state.progress = 2 ** (10 * t) * Math.cos((t * Math.PI) / 0.15);
  },
  Bounce(state) {
    // Four parabolas of one gravity, each half as wide as the one before.
    const t = (1 - state.progress) * 2.75;
    const half = t < 1 ? 1 : t < 2 ? 0.5 : t < 2.5 ? 0.25 : 0.125;
    const fromPeak = t - 3 + 3 * half;
    state.progress = half * half - fromPeak * fromPeak;
  },
};

const named = new Map<string, Ease>();

/** Null for linear. */
export function easeOf(easing: Easing = 'linear'): Ease | null {
  if (typeof easing !== 'string') return bezier(...easing);
  if (easing === 'linear') return null;
  if (!easing.startsWith('ease')) return timelinesFor(easing).cssEase(easing);
  const [, side, curve] = EASING_NAME.exec(easing) ?? [];
  if (!named.has(easing)) named.set(easing, sided(CURVES[curve || 'Quad'], side));
  return named.get(easing) as Ease;
}

function sided(easeIn: Ease, side: string): Ease {
  const scale = side === 'InOut' ? 2 : 1;
  const turn = side === 'In' ? 1 : 1 - 1 / scale;
  return (state) => {
    const out = state.progress > turn;
    state.progress = (out ? 1 - state.progress : state.progress) * scale;
    easeIn(state);
    state.progress = out ? 1 - state.progress / scale : state.progress / scale;
  };
}

function bezier(x1: number, y1: number, x2: number, y2: number): Ease {
  const a = 1 + 3 * (x1 - x2);
  const b = 3 * x2 - 6 * x1;
  return (state) => {
    let t = state.progress;
    // Newton's method, kept inside a shrinking bracket because the curve may stand still.
    for (let low = 0, high = 1; high - low > 1e-12; ) {
      const error = ((a * t + b) * t + 3 * x1) * t - state.progress;
      if (Math.abs(error) < 1e-12) break;
      if (error > 0) high = t;
      else low = t;
      t -= error / ((3 * a * t + 2 * b) * t + 3 * x1);
      if (!(t > low && t < high)) t = (low + high) / 2;
    }
    state.progress = 3 * t * (1 - t) * (y1 + (y2 - y1) * t) + t * t * t;
  };
}
