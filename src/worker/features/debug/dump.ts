import { cssColor } from '../../../shared/color.js';
import { show } from '../../../shared/errors.js';
import { Effect, NAMED_PROP_COUNT, PROPS } from '../../../shared/props.js';
import { Frame } from '../../assets/frame.js';
import type { Node } from '../../scene/node.js';
import { readProp } from '../../scene/props.js';
import { classNameOf } from '../../scene/script.js';

/** The tree under a node as text, a line for each sprite. */
export function dump(node: Node): string {
  return describeChildren(node, '').join('\n');
}

const LONGEST_VALUE = 200;

const nameOf = (node: Node): string => `${classNameOf(node)} at ${node.x}, ${node.y}`;

function brief(value: unknown): string {
  const text = JSON.stringify(value, (_key, part) => (part?.$frame || part?.$tilemap ? part.name : part));
  return text.length > LONGEST_VALUE ? `${text.slice(0, LONGEST_VALUE)}…` : text;
}

function describeChildren(parent: Node, indent: string): string[] {
  return (parent.group?.children ?? []).flatMap((node) => {
    let line = indent + (node.look?.items ? `Batch(${node.look.items.count})` : classNameOf(node));
    for (const prop of PROPS) {
      const value = readProp(node, prop, nameOf);
      if (value === prop.initial || (prop.initial === null && value === 0)) continue;
      const plain =
        value instanceof Frame ? value.name : prop.effect & Effect.Color ? cssColor(value as number) : value;
      line += ` ${prop.name}=${Array.isArray(plain) || prop.index >= NAMED_PROP_COUNT ? brief(plain) : show(plain)}`;
    }
    return [line, ...describeChildren(node, `${indent}  `)];
  });
}
