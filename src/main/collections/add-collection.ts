import { checkCollectionOptions } from '../../shared/collections/check.js';
import { KeyedRows } from '../../shared/collections/keyed-rows.js';
import type { CollectionOf, CollectionOptionsOf } from '../../shared/collections/types.js';
import { invalid } from '../../shared/errors.js';
import { Column, PROPS } from '../../shared/props.js';
import { BOXED, Op } from '../../shared/protocol.js';
import { type AnyHandle, addTo, SpriteHandle, Status } from '../handles/sprite-handle.js';

export type Collection<Row> = CollectionOf<Row, SpriteHandle>;
export type CollectionOptions<Row> = CollectionOptionsOf<Row, AnyHandle>;

/** @internal A collection whose sprites are handles. */
export function addCollectionTo<Row>(root: SpriteHandle, options: CollectionOptions<Row>): Collection<Row> {
  const motion = checkCollectionOptions(options);
  const { link } = root;
  const { parent = root } = options;
  if (!(parent instanceof SpriteHandle)) invalid('parent', 'a sprite', parent);
  link.assertOwns(parent);
  const group = link.track(new SpriteHandle(link, link.construct('addCollection', [motion], parent.id)));
  const target = group.id;
  return new KeyedRows(options, {
    group,
    add: (under) => addTo(under),
    idOf: ({ id }) => id,
    change({ words, values }) {
      const packed = words.slice();
      const boxed = [...values];
      // A URL is relative to the page as it is now.
      for (let at = 0; values.length > 0 && at < words.length; at += 2) {
        const index = words[at + 1];
        if (words[at] === Column.Image + BOXED) boxed[index] = link.box(PROPS[Column.Image], values[index]);
      }
      return link.begin('changeRows', [packed, boxed], { target, transfer: [packed.buffer] });
    },
    exit: (sprites) => link.begin('exitRows', [sprites], { target }),
    destroy(sprite) {
      if (!sprite.destroyed) link.writer.write(Op.Destroy, sprite.id);
      // Whoever holds the handle did not ask for this, so their late commands are dropped without complaint.
      sprite.status ||= Status.DestroyedByWorker;
    },
    on(type, listener) {
      const stopNaming = link.subscribe('nameRows', [type], { target });
      const stopListening = group.on(type, listener as () => void);
      return () => {
        stopListening();
        stopNaming();
      };
    },
    raise: (error) => link.raiseUnlessGone(error),
  });
}
