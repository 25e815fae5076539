import { checkType } from '../checks.js';
import { warnOfUnknownOptions } from '../warnings.js';
import { checkAction } from './check.js';
import type { Action, GlideOptions } from './types.js';

/** Throws unless the arguments of `glide` are sound. Gives its action, and whether that waits its turn. */
export function checkGlide(to: object, ms: number, options?: GlideOptions): [action: Action, queue: boolean] {
  const action: Action = { type: 'tween', to, ms };
  const queue = options?.queue ?? false;
  checkAction(action);
  checkType('queue', queue, 'boolean');
  if (options) warnOfUnknownOptions('glide', options, ['queue']);
  return [action, queue];
}
