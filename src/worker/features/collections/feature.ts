import type { RowMotion } from '../../../shared/collections/types.js';
import { Column } from '../../../shared/props.js';
import type { CommandContext, CommandHandlers } from '../../host/commands.js';
import type { Feature } from '../../registry/feature.js';
import { listen } from '../../scene/events.js';
import type { Node } from '../../scene/node.js';
import { nodeOf } from '../../scene/script.js';
import { Rows } from './rows.js';

const byGroup = new WeakMap<Node, Rows>();

/** Whichever command comes first makes the sprite a collection's group, since the fetch of this feature may fail any. */
function rowsOf(
  { scene, node }: Pick<CommandContext, 'scene' | 'node'>,
  motion: RowMotion | undefined,
): Rows {
  const rows = byGroup.get(node) ?? new Rows(scene, node, motion as RowMotion);
  byGroup.set(node, rows);
  return rows;
}

/** It resolves each value by itself, so that one row's unloaded frame does not hold up all the others. */
const changeRows: CommandHandlers['changeRows'] = (context, words, values, motion) => {
  const { client } = context;
  const { handles } = client;
  return rowsOf(context, handles.fromClient(motion) as typeof motion).change(words, values, {
    nodeOf: (id) => handles.get(id),
    resolve: (prop, value) => (prop.index === Column.Image ? value : handles.fromClient(value)),
    raise: (error) => client.raise(error),
  });
};

/** Sprites that follow keyed rows of data. */
export const collectionsFeature: Feature = {
  commands: {
    addCollection: (context, motion) => void rowsOf(context, motion),
    changeRows: Object.assign(changeRows, { keepsReferences: true }),
    exitRows: ({ node }, sprites) => byGroup.get(node)?.exit(sprites.map(nodeOf)),
    nameRows(context, type, motion) {
      const { session, node } = context;
      const { events } = rowsOf(context, motion);
      const { signal } = context;
      return new Promise((resolve) => {
        const stop = events.nameRows(type, (row) => session.scripting?.spriteOf(row) ?? row);
        const stopWaiting = listen(node, 'destroy', () => resolve());
        signal.addEventListener('abort', () => {
          stopWaiting();
          resolve(stop());
        });
      });
    },
  },
};
