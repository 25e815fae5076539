import { type Box, badAtlas, type NumberReader } from './sheet.js';

/** Any parsed value. Reading a member of one that is no object gives undefined, except on null. */
export type Json = { readonly [key: string]: Json } | null | undefined;

// Whatever starts to match goes on to match, so nothing is scanned twice.
const TOKEN =
  /"([^"\\]*(?:\\.[^"\\]*)*)"?(\s*:)?|'([^'\\]*(?:\\.[^'\\]*)*)'?|\/\/[^\n\r]*|\/\*.*?(?:\*\/|$)|,(?=\s*[}\]])/gs;
/** JavaScript lists keys like "10" first and sorted. Behind this mark they keep the file's order. */
const MARK = '\uffff';

/** JSON, also with the comments, single quotes, trailing commas and code fences that people leave in it. */
export function parseJson(text: string, file: string): Json {
  try {
    // The second pass sees the commas that stood before comments, and the keys that were in single quotes.
    const json = text.replace(TOKEN, tidy).replace(TOKEN, tidy);
    return JSON.parse(json.replace(/^```\w*|```$/g, ''));
  } catch (error) {
    badAtlas(file, `is cut off or not valid JSON (${(error as Error).message})`, error);
  }
}

/** Whether an object is the first thing after any comments and a code fence. */
export function startsAsJson(text: string): boolean {
  return /^(```\w*)?\s*\{/.test(text.slice(0, 65_536).replace(TOKEN, tidy));
}

function tidy(token: string, double?: string, colon?: string, single?: string): string {
  if (single !== undefined) {
    return `"${single.replace(/\\.|"/g, (part) => (part === '"' ? '\\"' : part === "\\'" ? "'" : part))}"`;
  }
  if (double === undefined) return ' ';
  return colon ? `"${inFileOrder(double)}":` : token;
}

/** The key under which `entriesOf` finds a member in its place. */
export function inFileOrder(key: string): string {
  return /^\d+$/.test(key) ? MARK + key : key;
}

/** The members of an object or array, in file order; none for anything else. */
export function entriesOf(value: Json): [string, Json][] {
  if (typeof value !== 'object') return [];
  return Object.entries(value ?? {}).map(([key, member]) => [key.replace(MARK, ''), member]);
}

export function readBox(read: NumberReader, key: string, box: Json): Box {
  const [x, y, w, h] = ['x', 'y', 'w', 'h'].map((side) => read(`${key}.${side}`, box?.[side]));
  return { x, y, w, h };
}

/** A name, which a tool may have written as a number. */
export function textOf(value: unknown, fallback = ''): string {
  return typeof value === 'string' || typeof value === 'number' ? String(value) : fallback;
}
