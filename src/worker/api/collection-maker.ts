import type { CollectionOf, CollectionOptionsOf } from '../../shared/collections/types.js';
import type { addScriptCollection } from '../features/collections/script-collection.js';
import type { Sprite } from './sprite.js';

export type Collection<Row> = CollectionOf<Row, Sprite>;
export type CollectionOptions<Row> = CollectionOptionsOf<Row, Sprite>;

/** @internal Filled in by `spritethread/worker/collections`, so that other workers do not carry the code. */
export const collectionMaker: { add?: typeof addScriptCollection } = {};
