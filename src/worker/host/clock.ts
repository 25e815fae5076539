import { nextTask } from '../../shared/next-task.js';
import { crash } from './crash.js';

export interface Ticker {
  /** Returns whether it wants another refresh. */
  refresh(now: number): boolean;
  /** It is being watched, although the worker may get no animation frames. */
  readonly unpaced?: boolean;
}

/** A hidden tab gives no animation frames, nor do some browsers' workers. After this long, a timer steps in. */
const PATIENCE = 50;
/** A slow GPU makes them late too, and more draws would only add to its queue. So it gets up to this long. */
const LONGEST_PATIENCE = 1000;
/** Of the timer, where it stands in for the display. */
const TIMER_INTERVAL = 16;
const hasAnimationFrames = typeof requestAnimationFrame === 'function';

/** Replaced where the browser's animation frames do not follow the display. */
export const refreshSource = {
  request: (callback: (now: number) => void): unknown => requestAnimationFrame(callback),
};

const tickers: Ticker[] = [];
let requested = false;
let watchdog: number | undefined;
/** 0 while there is no watchdog. */
let watchdogInterval = 0;
let lastRefreshAt = 0;
let requestedAt = 0;
/** How long the last animation frame took to come. */
let lastWait = 0;

/** How long all the tickers together took over the last refresh. */
export const lastRefresh = { took: 0 };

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

const isUnpaced = (ticker: Ticker): boolean => ticker.unpaced === true;

function schedule(): void {
  const interval = hasAnimationFrames && !tickers.some(isUnpaced) ? PATIENCE : TIMER_INTERVAL;
  if (interval !== watchdogInterval) {
    clearInterval(watchdog);
    lastRefreshAt = performance.now();
    watchdog = setInterval(onWatchdog, interval);
    watchdogInterval = interval;
  }
  if (requested || !hasAnimationFrames) return;
  requested = true;
  requestedAt = lastRefreshAt;
  refreshSource.request(onAnimationFrame);
}

function onAnimationFrame(now: number): void {
  requested = false;
  lastWait = performance.now() - requestedAt;
  refresh(now);
}

function onWatchdog(): void {
  const now = performance.now();
  const isOverdue = now - requestedAt > Math.min(2 * lastWait, LONGEST_PATIENCE);
  const standsIn = watchdogInterval === TIMER_INTERVAL && Math.max(lastWait, now - requestedAt) > PATIENCE;
  if (!hasAnimationFrames || standsIn || (isOverdue && now - lastRefreshAt > PATIENCE)) refresh(now);
}

function refresh(now: number): void {
  const began = performance.now();
  try {
    for (let i = 0; i < tickers.length; i++) if (!tickers[i].refresh(now)) tickers.splice(i--, 1);
  } catch (error) {
    crash(error);
    return;
  }
  lastRefreshAt = performance.now();
  lastRefresh.took = lastRefreshAt - began;
  if (tickers.length > 0) schedule();
  else {
    clearInterval(watchdog);
    watchdogInterval = 0;
  }
}
