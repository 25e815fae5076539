import { checkCollectionOptions } from '../../../shared/collections/check.js';
import { KeyedRows } from '../../../shared/collections/keyed-rows.js';
import type { CollectionOf, CollectionOptionsOf } from '../../../shared/collections/types.js';
import { Node } from '../../scene/node.js';
import type { Scene } from '../../scene/scene.js';
import { nodeOf } from '../../scene/script.js';
import { destroy, move } from '../../scene/tree.js';
import { Rows } from './rows.js';

/** How users' code in the worker sees nodes. */
interface Scripting<Sprite> {
  spriteOf(node: Node): Sprite;
  listenOn(node: Node, type: string, listener: (event: never) => void): () => void;
}

/** A collection for users' code in the scene's own worker, whose changes apply at the call. */
export function addScriptCollection<Row, Sprite extends { readonly destroyed: boolean }>(
  scene: Scene,
  options: CollectionOptionsOf<Row, unknown>,
  { spriteOf, listenOn }: Scripting<Sprite>,
): CollectionOf<Row, Sprite> {
  const group = new Node();
  const rows = new Rows(scene, group, checkCollectionOptions(options));
  const raise = (error: unknown): void => scene.raise(error, 'A collection');
  move(group, options.parent === undefined ? scene.root : nodeOf(options.parent));
  return new KeyedRows(options, {
    group: spriteOf(group),
    add(parent, sprite = spriteOf(new Node())) {
      move(nodeOf(sprite), nodeOf(parent));
      return sprite;
    },
    // No message is sent, so a node can travel among the values.
    idOf: (sprite, { values }) => values.push(nodeOf(sprite)) - 1,
    change: ({ words, values }) =>
      Promise.resolve(
        rows.change(words, values, {
          nodeOf: (id) => values[id] as Node,
          resolve: (_prop, value) => value,
          raise,
        }),
      ),
    exit: (sprites) => rows.exit(sprites.map(nodeOf)),
    destroy: (sprite) => destroy(nodeOf(sprite)),
    on(type, listener) {
      const stops = [rows.events.nameRows(type, spriteOf), listenOn(group, type, listener)];
      return () => {
        for (const stop of stops.splice(0)) stop();
      };
    },
    raise,
  });
}
