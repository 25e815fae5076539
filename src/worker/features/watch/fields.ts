import { invalid, unknown } from '../../../shared/errors.js';
import type { Node } from '../../scene/node.js';
import { classNameOf } from '../../scene/script.js';

/** A number that a user's class declares. Throws if it is anything else. */
export function readField(node: Node, name: string): number {
  const sprite = (node.sprite ?? {}) as Record<string, unknown>;
  const value = sprite[name];
  if (Number.isFinite(value)) return value as number;
  if (!(name in sprite)) unknown('unknown-prop', classNameOf(node), 'field', name, Object.keys(sprite));
  invalid(`The field "${name}" of ${classNameOf(node)}`, 'a finite number', value);
}
