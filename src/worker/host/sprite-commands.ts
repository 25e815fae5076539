import { NoticeKind } from '../../shared/protocol.js';
import { listen } from '../scene/events.js';
import { convert } from '../scene/placement.js';
import { readProps } from '../scene/props.js';
import type { CommandContext, CommandHandlers } from './commands.js';

/** Only the latest of these matters, so a client that is behind gets just that one. */
const CONTINUOUS = ['pointermove', 'drag', 'gamepadmove'];

function forward({ client, node }: CommandContext, type: string): () => void {
  const { report, handles } = client;
  return listen(node, type, (event) => {
    const id = handles.idOf(node);
    if (!id || !report.hasRoom()) return;
    const fields = handles.toClient({ ...event }) as { type: string; pointerId?: number; pad?: number };
    const key = CONTINUOUS.includes(type) ? `${id} ${type} ${fields.pointerId ?? fields.pad}` : undefined;
    report.post([NoticeKind.Event, id, fields, event.serial], key);
  });
}

export const spriteCommands = {
  get: ({ node }) => readProps(node),
  convert: ({ node }, x, y, toLocal) => convert(node, x, y, toLocal),

  listen(context, type, wanted) {
    const { forwarding } = context.client;
    const stoppers = forwarding.get(context.node) ?? new Map<string, () => void>();
    forwarding.set(context.node, stoppers);
    stoppers.get(type)?.();
    if (wanted) stoppers.set(type, forward(context, type));
    else stoppers.delete(type);
  },
} satisfies Partial<CommandHandlers>;
