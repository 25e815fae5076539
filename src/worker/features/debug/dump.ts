import { cssColor } from '../../../shared/color.js';
import { show } from '../../../shared/errors.js';
import { Effect, PROPS } from '../../../shared/props.js';
import { Frame } from '../../assets/frame.js';
import type { Node } from '../../scene/node.js';
import { readProp } from '../../scene/props.js';
import { classNameOf } from '../../scene/script.js';

/** The tree under a node as text, a line for each sprite. */
export function dump(node: Node): string {
  return describeChildren(node, '').join('\n');
}

function describeChildren(parent: Node, indent: string): string[] {
  return (parent.group?.children ?? []).flatMap((node) => {
    let line = indent + (node.look?.items ? `Batch(${node.look.items.count})` : classNameOf(node));
    for (const prop of PROPS) {
      const value = readProp(node, prop);
      if (value === prop.initial || (prop.initial === null && value === 0)) continue;
      const plain =
        value instanceof Frame ? value.name : prop.effect & Effect.Color ? cssColor(value as number) : value;
      line += ` ${prop.name}=${Array.isArray(plain) ? JSON.stringify(plain) : show(plain)}`;
    }
    return [line, ...describeChildren(node, `${indent}  `)];
  });
}
