import { checkAction } from '../actions/check.js';
import { checkIsObject, checkNumber, checkType } from '../checks.js';
import { invalid } from '../errors.js';
import { warnOfUnknownOptions } from '../warnings.js';
import type { CollectionOptionsOf, RowMotion } from './types.js';

/** Throws unless a collection can be made. Gives the options that the scene needs. */
export function checkCollectionOptions(options: CollectionOptionsOf<never, unknown>): RowMotion {
  checkIsObject('options', options as unknown);
  warnOfUnknownOptions('addCollection', options, [
    'key',
    'props',
    'children',
    'glide',
    'enter',
    'exit',
    'parent',
  ]);
  const { key, props, children = props, glide = 0, enter, exit } = options;
  for (const [name, hook] of Object.entries({ key, props, children })) checkType(name, hook, 'function');
  if (typeof glide !== 'object' || !glide) checkNumber('glide', glide, 0);
  else {
    warnOfUnknownOptions('glide', glide, ['ms', 'queue']);
    checkNumber('glide.ms', glide.ms, 0);
    checkType('glide.queue', glide.queue ?? false, 'boolean');
  }
  if (enter) checkAction(enter);
  if (exit && checkAction(exit) === Infinity)
    invalid("An exit's duration", 'finite', Infinity, 'invalid-action');
  return { glide, enter, exit };
}
