// What code may ask about input.

import { checkNumber, checkType } from '../../../shared/checks.js';
import { Kind } from '../../../shared/input.js';
import type { Scene } from '../../scene/scene.js';
import { InputSystem } from './input.js';
import type { Hit } from './pick.js';
import { pick } from './pick.js';

export const inputOf = (scene: Scene): InputSystem => scene.system(InputSystem);

/** Where the primary pointer last was, in stage coordinates; null before it is known. Asking starts the forwarding. */
export function pointerOf(scene: Scene): InputSystem['pointer'] {
  return inputOf(scene).poll(Kind.Pointer).pointer;
}

/** `key` is a key or a code. The page tells of keys unasked, so the first answer is right too. */
export function isKeyDown(scene: Scene, key: string): boolean {
  checkType('A key', key, 'string');
  return inputOf(scene).keys.has(key, scene.acting);
}

export function pickAt(scene: Scene, x: number, y: number): Hit | null {
  checkNumber('x', x);
  checkNumber('y', y);
  scene.prepareQuery();
  return pick(scene, x, y);
}
