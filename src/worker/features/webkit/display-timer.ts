import { refreshSource } from '../../host/clock.js';

/**
 * WebKit's animation frame in a worker is a timer of 15 ms, which beats against the display. This one keeps the
 * display's own rate and phase. `refreshedAt` is the time of one refresh, since the epoch.
 */
export function paceTo(interval: number, refreshedAt: number): void {
  const origin = refreshedAt - performance.timeOrigin;
  let last = -Infinity;
  refreshSource.request = (callback) => {
    const now = performance.now();
    // A timer may fire a little early, and must not get the same beat twice.
    const beat = Math.max(last + 1, Math.ceil((now - origin) / interval));
    const due = origin + beat * interval;
    last = beat;
    setTimeout(() => callback(due), Math.ceil(due - now));
  };
}
