import type { FormatName, LoadManyOptions, LoadSettings } from './assets.js';
import { fail, invalid } from './errors.js';
import { warnOfUnknownOptions } from './warnings.js';

declare const Headers: new (init: unknown) => Iterable<[string, string]>;

const COMMON = ['signal', 'credentials', 'headers'];
const CREDENTIALS = ['omit', 'same-origin', 'include'];

/** The method for each format, and then its own options. */
const LOADS: Record<FormatName | 'many', string[]> = {
  image: ['loadImage'],
  atlas: ['loadAtlas', 'image', 'strict'],
  grid: ['loadGrid', 'frameWidth', 'frameHeight', 'margin', 'spacing'],
  animation: ['loadAnimation'],
  font: [
    'loadFont',
    'image',
    ...['weight', 'style', 'stretch', 'width', 'variant', 'display', 'unicodeRange', 'sizeAdjust'],
    ...['featureSettings', 'variationSettings', 'ascentOverride', 'descentOverride', 'lineGapOverride'],
  ],
  map: ['loadMap', 'level', 'files'],
  many: ['load', 'onProgress'],
};

type Options = LoadSettings & LoadManyOptions;

/** The options that a load knows, checked, with its headers as a list of pairs. It warns of the others. */
export function readLoadOptions(format: FormatName | 'many', options: Options | undefined): Options {
  const [method, ...own] = LOADS[format];
  const known = [...own, ...COMMON];
  // The engine adds these two itself.
  const { base, family, ...given } = { ...options };
  warnOfUnknownOptions(method, given, known);
  const read: Options = Object.fromEntries(Object.entries(given).filter(([name]) => known.includes(name)));
  // A FileList, say.
  if (typeof read.files === 'object' && Symbol.iterator in Object(read.files))
    read.files = [...(read.files as [])];
  const { signal, onProgress, credentials, headers } = read;
  if (signal && !signal.addEventListener) invalid('signal', 'an AbortSignal', signal);
  if (onProgress && typeof onProgress !== 'function') invalid('onProgress', 'a function', onProgress);
  if (credentials && !CREDENTIALS.includes(credentials)) {
    invalid('credentials', '"omit", "same-origin" or "include"', credentials);
  }
  try {
    return { ...read, base, family, headers: headers && [...new Headers(headers)] };
  } catch {
    // The value is left out, as it may be a secret.
    fail(
      'invalid-value',
      'headers must be an object or a list of pairs, with names and values that HTTP allows.',
    );
  }
}
