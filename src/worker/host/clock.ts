export interface Ticker {
  /** Returns whether it wants another frame. */
  frame(now: number): boolean;
}

/** A hidden tab gives no animation frames, nor do some browsers' workers. After this long, a timer steps in. */
const PATIENCE = 50;
const hasFrames = typeof requestAnimationFrame === 'function';

const tickers: Ticker[] = [];
let frameRequested = false;
let watchdog: number | undefined;
let lastFrameAt = 0;

/** Calls the ticker in each of the worker's frames, until it wants no more. With no tickers, nothing runs. */
export function keepTicking(ticker: Ticker): void {
  if (!tickers.includes(ticker)) tickers.push(ticker);
  schedule();
}

function schedule(): void {
  if (watchdog === undefined) {
    lastFrameAt = performance.now();
    watchdog = setInterval(onWatchdog, hasFrames ? PATIENCE : 16);
  }
  if (frameRequested || !hasFrames) return;
  frameRequested = true;
  requestAnimationFrame(onAnimationFrame);
}

function onAnimationFrame(now: number): void {
  frameRequested = false;
  runFrame(now);
}

function onWatchdog(): void {
  const now = performance.now();
  if (!hasFrames || now - lastFrameAt > PATIENCE) runFrame(now);
}

function runFrame(now: number): void {
  for (let i = 0; i < tickers.length; i++) if (!tickers[i].frame(now)) tickers.splice(i--, 1);
  lastFrameAt = performance.now();
  if (tickers.length > 0) schedule();
  else {
    clearInterval(watchdog);
    watchdog = undefined;
  }
}
