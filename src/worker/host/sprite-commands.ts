import { NoticeKind } from '../../shared/protocol.js';
import { listen } from '../scene/events.js';
import type { Node } from '../scene/node.js';
import { convert } from '../scene/placement.js';
import { readProps } from '../scene/props.js';
import type { CommandContext, CommandHandlers } from './commands.js';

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

export const spriteCommands = {
  get: ({ node }) => readProps(node),
  convert: ({ node }, x, y, toLocal) => convert(node, x, y, toLocal),

  listen(context, type, wanted) {
    const stoppers = forwarding.get(context.node) ?? new Map<string, () => void>();
    forwarding.set(context.node, stoppers);
    stoppers.get(type)?.();
    if (wanted) stoppers.set(type, forward(context, type));
    else stoppers.delete(type);
  },
} satisfies Partial<CommandHandlers>;
