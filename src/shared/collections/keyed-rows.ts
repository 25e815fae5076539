import { checkType } from '../checks.js';
import { fail, invalid, SpriteThreadError, show } from '../errors.js';
import { Changes, type Sent } from './changes.js';
import type { RowDriver } from './driver.js';
import { Mark } from './mark.js';
import type { CollectionOf, CollectionOptionsOf, RowKey } from './types.js';

/** A sprite, with the props that it was last sent. */
interface Shown<Sprite> extends Sent {
  readonly sprite: Sprite;
}

interface Entry<Row, Sprite> extends Shown<Sprite> {
  readonly key: RowKey;
  row: Row;
  /** By their places in what the hook gives. */
  readonly children: (Shown<Sprite> | undefined)[];
  /** The latest call that named it, and the one that brought it in. */
  call: number;
  arrival: number;
}

/** The `Collection` of every thread. It matches rows with sprites, and tells its driver what has changed. */
export class KeyedRows<Row, Sprite extends { readonly destroyed: boolean }>
  implements CollectionOf<Row, Sprite>
{
  readonly #entries = new Map<RowKey, Entry<Row, Sprite>>();
  /** Only this side destroys their sprites, so a row that returns can never cross with the end of its exit. */
  readonly #leaving = new Map<RowKey, { entry: Entry<Row, Sprite>; exit: Promise<void> }>();
  readonly #bySprite = new WeakMap<Sprite, Entry<Row, Sprite>>();
  readonly #options: CollectionOptionsOf<Row, unknown>;
  readonly #driver: RowDriver<Sprite>;
  #calls = 0;

  constructor(options: CollectionOptionsOf<Row, unknown>, driver: RowDriver<Sprite>) {
    this.#options = options;
    this.#driver = driver;
  }

  get size(): number {
    return this.destroyed ? 0 : this.#entries.size;
  }

  get destroyed(): boolean {
    return this.#driver.group.destroyed;
  }

  get(key: RowKey): Sprite | undefined {
    return this.destroyed ? undefined : this.#entries.get(key)?.sprite;
  }

  sync(rows: Iterable<Row>): void {
    if (this.#upsert(rows) === this.#entries.size) return;
    this.#takeOut([...this.#entries.values()].filter(({ call }) => call < this.#calls));
  }

  upsert(rows: Iterable<Row>): void {
    this.#upsert(rows);
  }

  delete(keys: Iterable<RowKey>): void {
    this.#takeOut([...new Set(listOf('keys', keys))].flatMap((key) => this.#entries.get(key) ?? []));
  }

  on(type: string, listener: (event: never) => void): () => void {
    checkType('A listener', listener, 'function');
    return this.#driver.on(type, (event) => {
      const entry = this.#bySprite.get(event.sprite as Sprite);
      if (entry) listener({ ...event, key: entry.key, row: entry.row } as never);
    });
  }

  destroy(): void {
    const driver = this.#driver;
    // A row may have been moved to another parent, as for a drag.
    for (const { sprite } of this.#entries.values()) driver.destroy(sprite);
    for (const { entry } of this.#leaving.values()) driver.destroy(entry.sprite);
    driver.destroy(driver.group);
    this.#entries.clear();
    this.#leaving.clear();
  }

  /** Gives the number of rows. Nothing is kept until every row has passed its checks. */
  #upsert(given: Iterable<Row>): number {
    if (this.destroyed) fail('destroyed', 'This collection has been destroyed. Add a new one.');
    const rows = listOf('rows', given);
    const options = this.#options;
    const driver = this.#driver;
    const call = ++this.#calls;
    const changes = new Changes(rows.length);
    const entries: Entry<Row, Sprite>[] = [];
    const made = new Set<Sprite>();
    const dropped: Sprite[] = [];
    /** Children that come after a new one in their list, and must again be drawn after it. */
    const overtaken: [parent: Sprite, child: Sprite][] = [];
    const make = (parent: Sprite): Sprite => {
      const sprite = driver.add(parent);
      made.add(sprite);
      return sprite;
    };
    const compare = (mark: Mark, shown: Shown<Sprite>, props: unknown, isArriving: boolean): void =>
      changes.compare(mark, driver.idOf(shown.sprite, changes), shown, props, isArriving);
    let current: Entry<Row, Sprite> | undefined;
    try {
      // Keys come first, so that a row's props can name any other row.
      for (let i = 0; i < rows.length; i++) entries.push(this.#entryFor(options.key(rows[i]), i, make));
      for (let i = 0; i < rows.length; i++) {
        current = entries[i];
        compare(Mark.Row, current, options.props(rows[i]), current.arrival === call);
        if (!options.children) continue;
        const { sprite, children } = current;
        const wanted = listOf('children', options.children(rows[i]));
        let isOutOfOrder = false;
        let hasNewChild = false;
        for (let place = 0; place < wanted.length || place < children.length; place++) {
          let child = children[place]?.sprite.destroyed ? undefined : children[place];
          if (wanted[place]) {
            if (!child) hasNewChild = true;
            else if (hasNewChild) isOutOfOrder = true;
            children[place] = child ??= { sprite: make(sprite), values: [], count: 0, isLost: false };
            if (isOutOfOrder) overtaken.push([sprite, child.sprite]);
            compare(Mark.Child, child, wanted[place], false);
          } else if (child) dropped.push(child.sprite);
        }
      }
      current = undefined;
      if (changes.words.length > 0) this.#send(changes, entries, made);
    } catch (error) {
      for (const { key, arrival } of entries) if (arrival === call) this.#entries.delete(key);
      made.forEach(driver.destroy);
      if (!current || !(error instanceof SpriteThreadError)) throw error;
      fail(error.code, `In the row ${show(current.key)}: ${error.message}`);
    }
    changes.record(false);
    for (let i = 0; i < rows.length; i++) {
      if (entries[i].arrival === call) this.#leaving.delete(entries[i].key);
      entries[i].row = rows[i];
    }
    dropped.forEach(driver.destroy);
    for (const [parent, child] of overtaken) driver.add(parent, child);
    return rows.length;
  }

  #entryFor(key: RowKey, index: number, make: (parent: Sprite) => Sprite): Entry<Row, Sprite> {
    const call = this.#calls;
    let entry = this.#entries.get(key);
    if (entry?.call === call) fail('invalid-value', `Two rows have the key ${show(key)}. Give each its own.`);
    if (!entry || entry.sprite.destroyed) {
      if (typeof key !== 'string' && !Number.isFinite(key))
        invalid(`The key of the row at index ${index}`, 'a string or a number', key);
      entry = this.#leaving.get(key)?.entry;
      if (!entry || entry.sprite.destroyed) {
        const sprite = make(this.#driver.group);
        entry = {
          sprite,
          values: [],
          count: 0,
          isLost: false,
          key,
          row: undefined as Row,
          children: [],
          call,
          arrival: call,
        };
        this.#bySprite.set(sprite, entry);
      }
      entry.arrival = call;
      this.#entries.set(key, entry);
    }
    entry.call = call;
    return entry;
  }

  #send(changes: Changes, entries: Entry<Row, Sprite>[], made: Set<Sprite>): void {
    const driver = this.#driver;
    driver
      .change(changes)
      .then(
        (anyMissed) => {
          if (!anyMissed || this.destroyed) return;
          // The scene destroyed these before it heard of the change, as it does a link whose end has gone.
          const missed = entries.filter(
            ({ key, sprite }) => sprite.destroyed && !made.has(sprite) && this.get(key) === sprite,
          );
          this.#upsert(missed.map(({ row }) => row));
        },
        (error) => {
          changes.record(true);
          throw error;
        },
      )
      .catch(driver.raise);
  }

  #takeOut(entries: Entry<Row, Sprite>[]): void {
    const driver = this.#driver;
    const leaving = this.#leaving;
    const sprites = entries.map(({ sprite }) => sprite).filter(({ destroyed }) => !destroyed);
    const exit = this.#options.exit && sprites.length > 0 && driver.exit(sprites).catch(driver.raise);
    for (const entry of entries) {
      this.#entries.delete(entry.key);
      if (exit) leaving.set(entry.key, { entry, exit });
    }
    if (!exit) sprites.forEach(driver.destroy);
    else {
      exit.then(() => {
        for (const { key, sprite } of entries) {
          if (leaving.get(key)?.exit === exit && leaving.delete(key)) driver.destroy(sprite);
        }
      });
    }
  }
}

function listOf<Item>(what: string, items: Iterable<Item>): readonly Item[] {
  if (typeof items !== 'object' || !items?.[Symbol.iterator]) invalid(what, 'an array', items);
  return Array.isArray(items) ? items : [...items];
}
