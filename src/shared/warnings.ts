import { show, suggest } from './errors.js';

// Every thread has one, but the types of this folder are those of no thread.
declare const console: { warn(message: string): void };

const given = new Set<string>();

/** For a mistake that programs get by with, and that may be made in every frame. */
export function warnOnce(message: string): void {
  if (given.has(message)) return;
  given.add(message);
  console.warn(`spritethread: ${message}`);
}

/** Warns of each option that `owner` ignores, with the nearest name that it knows. */
export function warnOfUnknownOptions(owner: string, options: object, known: readonly string[]): void {
  for (const name in options) {
    if (!known.includes(name)) warnOnce(`${owner} has no option ${show(name)}. ${suggest(name, known)}`);
  }
}
