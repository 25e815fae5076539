import { checkFits, isColumn, isList } from '../../../shared/batch.js';
import { Column, propOf } from '../../../shared/props.js';
import type { Session } from '../../host/session.js';
import type { Feature } from '../../registry/feature.js';
import { Node } from '../../scene/node.js';
import { type BatchItems, giveItems, itemsOf } from './batch-items.js';

/** A smaller buffer is quicker to make than to send back. */
const SMALLEST_SPENT = 1 << 14;

function giveBack({ spentBuffers }: Session, props: Record<string, unknown>): void {
  for (const [name, value] of Object.entries(props)) {
    if (isColumn(name, value) && value.byteLength >= SMALLEST_SPENT) spentBuffers.push(value.buffer);
  }
}

/** The page has checked and copied the props, but the batch may have been resized since it last heard. */
function itemsWithRoom(node: Node, props: Record<string, unknown>, start: number): BatchItems {
  const items = itemsOf(node);
  for (const [name, value] of Object.entries(props)) {
    if (isList(value) && propOf(name).index < Column.FirstExtra) checkFits(name, value, start, items.count);
  }
  return items;
}

/** Many sprites behind one node. */
export const batchesFeature: Feature = {
  commands: {
    addBatch(_context, count) {
      const node = new Node();
      giveItems(node).resize(count);
      return node;
    },
    setItems({ session, node }, props, start) {
      itemsWithRoom(node, props, start).set(props, start);
      giveBack(session, props);
    },
    glideItems({ session, node }, to, start, ms) {
      itemsWithRoom(node, to, start).glide(to, ms, start);
      giveBack(session, to);
    },
    resize: ({ node }, count) => itemsOf(node).resize(count),
  },
};
