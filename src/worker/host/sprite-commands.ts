import { type BatchNumbers, type BatchProps, isColumn } from '../../shared/batch.js';
import { NoticeKind } from '../../shared/protocol.js';
import { Batch } from '../api/batch.js';
import { convert, nodeOf, type Sprite, spriteOf } from '../api/sprite.js';
import type { BatchItems } from '../features/batches/batch-items.js';
import { listen } from '../scene/events.js';
import type { Node } from '../scene/node.js';
import { readProps } from '../scene/props.js';
import type { Command, CommandContext } from './commands.js';

/** How to stop forwarding each type of event that the page listens for on a node. */
const forwarding = new WeakMap<Node, Map<string, () => void>>();

/** Only the latest of these matters, so a page that is behind gets just that one. */
const CONTINUOUS = ['pointermove', 'drag'];

function forward({ session, node }: CommandContext, type: string): () => void {
  const { report, handles } = session;
  return listen(node, type, (event) => {
    if (!node.id || !report.hasRoom()) return;
    const fields = handles.toPage({ ...event }) as { type: string; pointerId?: number };
    const key = CONTINUOUS.includes(type) ? `${node.id} ${type} ${fields.pointerId}` : undefined;
    report.post([NoticeKind.Event, node.id, fields, event.serial], key);
  });
}

/** The buffers of columns that have been copied into their batches, to go back to the page. */
export const spentBuffers: ArrayBuffer[] = [];
/** A smaller buffer is quicker to make than to send back. */
const SMALLEST_SPENT = 1 << 14;

function spend<Columns extends object>(props: Columns): Columns {
  for (const [name, value] of Object.entries(props))
    if (isColumn(name, value) && value.byteLength >= SMALLEST_SPENT) spentBuffers.push(value.buffer);
  return props;
}

export const spriteCommands: Record<string, Command> = {
  get: ({ node }) => readProps(node),
  convert: ({ node }, x: number, y: number, toLocal: boolean) => convert(node, x, y, toLocal),
  overlaps: ({ node }, other: Sprite) => spriteOf(node).overlaps(other),
  overlapping: ({ node }, tag: string) => spriteOf(node).overlapping(tag),

  listen(context, type: string, wanted: boolean) {
    const stoppers = forwarding.get(context.node) ?? new Map<string, () => void>();
    forwarding.set(context.node, stoppers);
    stoppers.get(type)?.();
    if (wanted) stoppers.set(type, forward(context, type));
    else stoppers.delete(type);
  },

  addBatch({ session }, id: number, parent: number, count: number) {
    session.create(id, parent, () => nodeOf(new Batch(count)));
  },
  // The page has checked and copied these.
  setItems: ({ node }, props: BatchProps, start: number) =>
    (node.look as BatchItems).set(spend(props), start),
  glideItems: ({ node }, to: BatchNumbers, ms: number, start: number) =>
    (node.look as BatchItems).glide(spend(to), ms, start),
  resize: ({ node }, count: number) => (node.look as BatchItems).resize(count),
};
