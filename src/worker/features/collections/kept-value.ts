import { Column, type Prop } from '../../../shared/props.js';
import type { Node } from '../../scene/node.js';
import { wantedUrlOf } from '../../scene/props.js';

/** A prop as the node keeps it, and as `writeProp` takes it back. A size or an anchor that is automatic is null. */
export function keptValue(node: Node, { index, name }: Prop): unknown {
  if (index <= Column.AnchorY) {
    const value = node.block[node.row + index];
    return Number.isNaN(value) ? null : value;
  }
  if (index === Column.Image) return wantedUrlOf(node) ?? node.frame;
  return ((index < Column.FirstExtra ? node : node.extras) as unknown as Record<string, unknown>)[name];
}
