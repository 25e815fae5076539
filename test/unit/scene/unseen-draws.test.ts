import { afterEach, beforeEach, expect, test, vi } from 'vitest';
import { UnseenDraws } from '../../../src/worker/host/unseen-draws';

beforeEach(() => vi.useFakeTimers());
afterEach(() => vi.useRealTimers());

/** The times at which a hidden stage is drawn, if it changes every 20 ms for `duration`. */
function drawTimes(duration, { ticking = false, empty = false, printable = true } = {}) {
  const display = { needsDraw: false, empty, view: { printable } };
  const began = performance.now();
  const times = [];
  const refresh = () => {
    if (!draws.isDue(ticking && performance.now() - began < duration)) return;
    times.push(performance.now() - began);
    display.needsDraw = display.empty = false;
  };
  const draws = new UnseenDraws(display, refresh);
  for (let time = 0; time <= duration; time += 20) {
    display.needsDraw = true;
    refresh();
    vi.advanceTimersByTime(20);
  }
  vi.advanceTimersByTime(60_000);
  expect(vi.getTimerCount()).toBe(0);
  return times;
}

test('a burst of changes out of view is drawn once, after its end', () => {
  expect(drawTimes(0)).toEqual([100]);
  expect(drawTimes(2000)).toEqual([2100]);
});

test('a scene that keeps changing is drawn every five seconds, and soon if nothing shows yet', () => {
  expect(drawTimes(12_000, { ticking: true })).toEqual([5020, 10_060, 12_100]);
  expect(drawTimes(1000, { ticking: true, empty: true })).toEqual([320, 1100]);
});

test('a stage in a hidden tab is never drawn', () => {
  expect(drawTimes(12_000, { printable: false })).toEqual([]);
});
