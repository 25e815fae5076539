import type { Action } from '../actions/types.js';
import type { SpriteEvent } from '../events.js';
import type { EventMap } from '../input.js';
import type { Props } from '../props.js';

export type RowKey = string | number;

/** As `Props`, where `undefined` is the same as leaving a prop out. */
export type RowProps = { readonly [Name in keyof Props]?: Props[Name] | undefined };

/** How the sprites of a collection move. */
export interface RowMotion {
  /** The milliseconds that a changed number takes. With `queue`, a row passes through every sample in turn. */
  readonly glide?: number | { readonly ms: number; readonly queue?: boolean | undefined } | undefined;
  /** Played on the sprite of a new row. */
  readonly enter?: Action | undefined;
  /** Played on the sprite of a row that has gone, which is destroyed at its end. */
  readonly exit?: Action | undefined;
}

export interface CollectionOptionsOf<Row, Parent> extends RowMotion {
  /** What tells a row from the others, for as long as it lives. */
  key(row: Row): RowKey;
  /** All that the row's sprite shows. A prop that it stops giving goes back to its default. */
  props(row: Row): RowProps;
  /** The props of each child, such as a label. A child keeps its place in the list; `null` or `false` is none. */
  children?(row: Row): readonly (RowProps | null | false | undefined)[];
  /** The sprite to put the rows in. By default the stage. */
  readonly parent?: Parent | undefined;
}

/** What a collection adds to an event. */
export interface RowFields<Row, Sprite> {
  readonly key: RowKey;
  /** As it was last given. */
  readonly row: Row;
  /** The row's sprite. `target` may be one of its descendants. */
  readonly sprite: Sprite;
}

/** A sprite for each row of some data, matched by key. A call that throws has changed nothing. */
export interface CollectionOf<Row, Sprite> {
  /** The number of rows, without those in their exit. */
  readonly size: number;
  readonly destroyed: boolean;
  /** Makes these the only rows. */
  sync(rows: Iterable<Row>): void;
  /** Adds or updates these rows, and leaves the others alone. */
  upsert(rows: Iterable<Row>): void;
  /** Keys that it does not have are passed over. */
  delete(keys: Iterable<RowKey>): void;
  get(key: RowKey): Sprite | undefined;
  /** Listens for input that hits a row or its descendants, or for what they emit. */
  on<Type extends Exclude<keyof EventMap<Sprite>, 'keydown' | 'keyup' | 'destroy'>>(
    type: Type,
    listener: (event: EventMap<Sprite>[Type] & RowFields<Row, Sprite>) => void,
  ): () => void;
  on<Data = unknown>(
    type: string,
    listener: (event: SpriteEvent<Sprite, Data> & RowFields<Row, Sprite>) => void,
  ): () => void;
  /** Ends it and all its sprites, with no exits. */
  destroy(): void;
}
