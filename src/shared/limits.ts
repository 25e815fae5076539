import { fail } from './errors.js';

/** Each is far above real use, so that a runaway program gets an error instead of a dead tab. */
export const enum Limit {
  /** On one stage, counting the items of batches. */
  Sprites = 2_000_000,
  TreeDepth = 256,
  ActionDepth = 64,
  /** Arrays and objects inside one another, in a value that crosses threads. */
  ValueDepth = 512,
  /** Device pixels, for a canvas and for an image. */
  Side = 16_384,
  Pixels = 67_108_864,
  /** Commands that wait on the page for a busy worker. */
  QueuedBytes = 134_217_728,
  /** Events that wait in the worker for a busy page. */
  QueuedEvents = 100_000,
}

export function checkLimit(what: string, amount: number, limit: number, remedy: string): void {
  if (amount > limit) fail('limit-exceeded', `${what} is ${amount}, past the limit of ${limit}. ${remedy}`);
}

export function checkPixels(what: string, width: number, height: number): void {
  checkLimit(`The longer side of ${what}`, Math.max(width, height), Limit.Side, 'Make it smaller.');
  checkLimit(`The number of pixels in ${what}`, width * height, Limit.Pixels, 'Make it smaller.');
}
