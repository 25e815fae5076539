import { nextTask } from '../../shared/next-task.js';

export interface Ticker {
  /** Returns whether it wants another refresh. */
  refresh(now: number): boolean;
}

/** A hidden tab gives no animation frames, nor do some browsers' workers. After this long, a timer steps in. */
const PATIENCE = 50;
const hasAnimationFrames = typeof requestAnimationFrame === 'function';

/** Replaced where the browser's animation frames do not follow the display. */
export const refreshSource = {
  request: (callback: (now: number) => void): unknown => requestAnimationFrame(callback),
};

const tickers: Ticker[] = [];
let requested = false;
let watchdog: number | undefined;
let lastRefreshAt = 0;

/** Calls the ticker at each refresh of the display, until it wants no more. With no tickers, nothing runs. */
export function keepTicking(ticker: Ticker): void {
  if (!tickers.includes(ticker)) tickers.push(ticker);
  schedule();
}

/** Resolves once a refresh has ended, and with it the browser has taken what was drawn before. */
export function nextRefresh(): Promise<unknown> {
  return new Promise((resolve) => {
    keepTicking({
      refresh() {
        resolve(nextTask());
        return false;
      },
    });
  });
}

function schedule(): void {
  if (watchdog === undefined) {
    lastRefreshAt = performance.now();
    watchdog = setInterval(onWatchdog, hasAnimationFrames ? PATIENCE : 16);
  }
  if (requested || !hasAnimationFrames) return;
  requested = true;
  refreshSource.request(onAnimationFrame);
}

function onAnimationFrame(now: number): void {
  requested = false;
  refresh(now);
}

function onWatchdog(): void {
  const now = performance.now();
  if (!hasAnimationFrames || now - lastRefreshAt > PATIENCE) refresh(now);
}

function refresh(now: number): void {
  for (let i = 0; i < tickers.length; i++) if (!tickers[i].refresh(now)) tickers.splice(i--, 1);
  lastRefreshAt = performance.now();
  if (tickers.length > 0) schedule();
  else {
    clearInterval(watchdog);
    watchdog = undefined;
  }
}
