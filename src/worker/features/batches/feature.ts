import { isColumn } from '../../../shared/batch.js';
import type { Session } from '../../host/session.js';
import type { Feature } from '../../registry/feature.js';
import { Node } from '../../scene/node.js';
import { giveItems, itemsOf } from './batch-items.js';

/** A smaller buffer is quicker to make than to send back. */
const SMALLEST_SPENT = 1 << 14;

function giveBack({ spentBuffers }: Session, props: Record<string, unknown>): void {
  for (const [name, value] of Object.entries(props)) {
    if (isColumn(name, value) && value.byteLength >= SMALLEST_SPENT) spentBuffers.push(value.buffer);
  }
}

/** Many sprites behind one node. */
export const batchesFeature: Feature = {
  commands: {
    addBatch(_context, count) {
      const node = new Node();
      giveItems(node).resize(count);
      return node;
    },
    // The page has checked and copied these.
    setItems({ session, node }, props, start) {
      itemsOf(node).set(props, start);
      giveBack(session, props);
    },
    glideItems({ session, node }, to, start, ms) {
      itemsOf(node).glide(to, ms, start);
      giveBack(session, to);
    },
    resize: ({ node }, count) => itemsOf(node).resize(count),
  },
};
