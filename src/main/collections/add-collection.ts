import { checkCollectionOptions } from '../../shared/collections/check.js';
import { KeyedRows } from '../../shared/collections/keyed-rows.js';
import type { CollectionOf, CollectionOptionsOf, RowMotion } from '../../shared/collections/types.js';
import { invalid, type SpriteThreadError } from '../../shared/errors.js';
import { PROPS } from '../../shared/props.js';
import { BOXED, Op } from '../../shared/protocol.js';
import { type AnyHandle, addTo, isHandle, type SpriteHandle, Status } from '../handles/sprite-handle.js';

export type Collection<Row> = CollectionOf<Row, SpriteHandle>;
export type CollectionOptions<Row> = CollectionOptionsOf<Row, AnyHandle>;

/** @internal A collection whose sprites are handles. */
export function addCollectionTo<Row>(root: SpriteHandle, options: CollectionOptions<Row>): Collection<Row> {
  const motion = checkCollectionOptions(options);
  const { link } = root;
  const { parent = root } = options;
  if (!isHandle(parent)) invalid('parent', 'a sprite', parent);
  link.assertOwns(parent);
  /** It goes with each command until the worker has it, since a failed fetch of the feature loses any of them. */
  let unheard = link.copy(motion) as RowMotion | undefined;
  /** How to ask again for the events that such a failure has cost. */
  const lostNamings = new Set<() => void>();
  /** Commands that waited for one fetch fail together, with one error. */
  let hasToldOfFetch = false;
  const group = addTo(parent);
  const target = group.id;

  const noteHeard = <Answer>(answer: Answer): Answer => {
    unheard = undefined;
    return answer;
  };
  const raise = (error: SpriteThreadError): void => {
    if (!hasToldOfFetch || error.code !== 'load-failed') link.raiseUnlessGone(error);
    hasToldOfFetch ||= error.code === 'load-failed';
  };

  link.begin('addCollection', [motion], { target }).then(noteHeard, raise);
  return new KeyedRows<Row, SpriteHandle>(options, {
    group,
    add: addTo,
    idOf: ({ id }) => id,
    change({ words, values }) {
      const packed = words.slice();
      const boxed = [...values];
      for (let at = 0; values.length > 0 && at < words.length; at += 2) {
        const index = words[at + 1];
        if (words[at] >= BOXED) boxed[index] = link.box(PROPS[words[at] - BOXED], values[index]);
      }
      hasToldOfFetch = false;
      for (const askAgain of lostNamings) askAgain();
      lostNamings.clear();
      return link
        .begin('changeRows', [packed, boxed, unheard], { target, transfer: [packed.buffer] })
        .then(noteHeard);
    },
    exit: (sprites) => link.begin('exitRows', [sprites], { target }),
    destroy(sprite) {
      if (!sprite.destroyed) link.writer.write(Op.Destroy, sprite.id);
      // Whoever holds the handle did not ask for this, so their late commands are dropped without complaint.
      sprite.status ||= Status.DestroyedByWorker;
    },
    on(type, listener) {
      const naming = new AbortController();
      const ask = (): void => {
        link.begin('nameRows', [type, unheard], { target, signal: naming.signal }).catch((error) => {
          if (error.code === 'load-failed') lostNamings.add(askAgain);
          raise(error);
        });
      };
      const askAgain = (): void => {
        if (naming.signal.aborted) return;
        ask();
        // The worker must name a row before it forwards the event.
        link.listen(target, type, true);
      };
      ask();
      const stopListening = group.on(type, listener as () => void);
      return () => {
        stopListening();
        naming.abort();
      };
    },
    raise,
  });
}
