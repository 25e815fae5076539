import type { Feature } from '../../registry/feature.js';
import { listen } from '../../scene/events.js';
import type { Node } from '../../scene/node.js';
import { nodeOf } from '../../scene/script.js';
import { Rows } from './rows.js';

const byGroup = new WeakMap<Node, Rows>();
const rowsOf = (group: Node): Rows => byGroup.get(group) as Rows;

/** Sprites that follow keyed rows of data. */
export const collectionsFeature: Feature = {
  commands: {
    addCollection({ scene }, motion) {
      const rows = new Rows(scene, motion);
      byGroup.set(rows.group, rows);
      return rows.group;
    },
    changeRows: ({ client, node }, words, values) =>
      rowsOf(node).change(words, values, (id) => client.handles.get(id)),
    exitRows: ({ node }, sprites) => rowsOf(node).exit(sprites.map(nodeOf)),
    nameRows: ({ client, node, signal }, type) =>
      new Promise((resolve) => {
        const stop = rowsOf(node).events.nameRows(type, (row) => client.handles.reference(row));
        const stopWaiting = listen(node, 'destroy', () => resolve());
        signal.addEventListener('abort', () => {
          stopWaiting();
          resolve(stop());
        });
      }),
  },
};
