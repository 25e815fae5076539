// What code may ask about input. Asking starts the page forwarding what it takes to answer.

import { checkNumber, checkType } from '../../../shared/checks.js';
import { Kind } from '../../../shared/input.js';
import type { Scene } from '../../scene/scene.js';
import { InputSystem } from './input.js';
import type { Hit } from './pick.js';
import { pick } from './pick.js';

const inputs = new WeakMap<Scene, InputSystem>();

export function inputOf(scene: Scene): InputSystem {
  if (!inputs.has(scene)) inputs.set(scene, new InputSystem(scene));
  return inputs.get(scene) as InputSystem;
}

/** Where the primary pointer last was, in stage coordinates; null before it is known. */
export function pointerOf(scene: Scene): InputSystem['primary'] {
  return inputOf(scene).poll(Kind.Pointer).primary;
}

/** `key` is a key or a code. */
export function isKeyDown(scene: Scene, key: string): boolean {
  checkType('A key', key, 'string');
  const { keys } = inputOf(scene).poll(Kind.Key);
  return keys.size > 0 && (keys.has(key) || [...keys.values()].includes(key.toLowerCase()));
}

export function pickAt(scene: Scene, x: number, y: number): Hit | null {
  checkNumber('x', x);
  checkNumber('y', y);
  return pick(scene, x, y);
}
