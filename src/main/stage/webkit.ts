import type { OwnerWindow } from '../layout/owner-window.js';
import type { Link } from '../transport/link.js';

/** A page that refreshes more slowly than this may only be busy. */
const LONGEST_INTERVAL = 1000 / 60;
const SAMPLES = 90;

/** Safari, and every browser on iOS. Nothing but its name tells what it needs. */
export const isWebKit = (): boolean => /^(?!.*Chrom(e|ium)\/).*AppleWebKit/.test(navigator.userAgent);

/** Has the worker spare the page's memory, and tells it of the display, which it cannot see for itself. */
export function assistWebKit(link: Link, owner: OwnerWindow): void {
  link.send('boundBacklog', []);
  link.send('paceTo', [LONGEST_INTERVAL, performance.timeOrigin]);
  // Another window may be on another display.
  owner.follow((window, signal) => {
    const times: number[] = [];
    const sample = (time: number): void => {
      if (signal.aborted) return;
      if (times.push(time) <= SAMPLES) window.requestAnimationFrame(sample);
      else link.send('paceTo', [intervalOf(times), window.performance.timeOrigin + time]);
    };
    window.requestAnimationFrame(sample);
  });
}

/** The times are rounded to milliseconds, and some refreshes are missed. */
function intervalOf(times: number[]): number {
  const gaps = times.slice(1).map((time, index) => time - times[index]);
  const typical = gaps.sort((a, b) => a - b)[gaps.length >> 1];
  const steady = gaps.filter((gap) => Math.abs(gap - typical) < 2);
  const rate = (1000 * steady.length) / steady.reduce((sum, gap) => sum + gap);
  return Math.min(LONGEST_INTERVAL, 1000 / Math.round(rate)) || LONGEST_INTERVAL;
}
