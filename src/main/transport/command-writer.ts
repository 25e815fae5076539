import { checkIsObject } from '../../shared/checks.js';
import { fail } from '../../shared/errors.js';
import type { Point } from '../../shared/events.js';
import { Limit } from '../../shared/limits.js';
import { checkProp, propNamed } from '../../shared/prop-checks.js';
import type { Prop } from '../../shared/props.js';
import { Column, Effect, MAX, PROPS } from '../../shared/props.js';
import { BOXED, Op } from '../../shared/protocol.js';

/** A worker with this much unread is behind, so further commands wait here, where they can be merged. */
const MOST_UNREAD_PACKETS = 64;
const MOST_UNREAD_BYTES = 32 << 20;
const INITIAL_WORDS = 1024;
/** Enough for a command that sets every prop, so that room need be checked only once for each. */
const COMMAND_WORDS = 2 * BOXED;
/** A buffer with room for more is sent as it is. A copy would cost as much as writing the commands did. */
const MOST_COPIED_WORDS = 8 * INITIAL_WORDS;
/** A smaller buffer is copied across, since a browser takes n² steps over a list of n to transfer. */
const SMALLEST_TRANSFERRED = 1 << 14;
/** What a value that is not a number is taken to weigh, apart from its typed arrays. */
const VALUE_BYTES = 128;

/** By its place in an object of props, the last prop that was seen there. Loops repeat their props. */
const recentProps = [...PROPS];

export interface Attachments {
  transfer?: Transferable[] | undefined;
  /** While the worker is behind, a command replaces a waiting one with the same key. */
  mergeKey?: string | undefined;
  /** It only ends something or keeps up with the page, so even a full queue takes it. */
  essential?: boolean;
}

/** Encodes commands, and sends all those of one synchronous run as one packet. */
export class CommandWriter {
  #words = new Float64Array(INITIAL_WORDS);
  #length = 0;
  /** The words that the last large packet needed. The next is likely to need as many. */
  #expectedWords = 0;
  #values: unknown[] = [];
  #valueBytes = 0;
  readonly #transfers = new Map<number, Transferable[]>();
  #scheduled = false;
  #unreadPackets = 0;
  #unreadBytes = 0;
  /**
   * Null unless the worker is behind. Then, where each waiting write is that a later one may replace. Any other
   * command empties it, since that command might see the earlier value.
   */
  #replaceable: Map<number | string, number> | null = null;
  /** Buffers that the worker has finished with, by size. Held weakly, so that they cost nothing once sets stop coming. */
  #spare: WeakRef<Map<number, ArrayBuffer[]>> | undefined;
  readonly #deliver: (words: Float64Array, values: unknown[], transfer: Transferable[]) => Promise<unknown>;
  /** Turns a prop's value, other than a number, into what the worker should get. */
  readonly #box: (prop: Prop, value: unknown) => unknown;

  constructor(
    deliver: (words: Float64Array, values: unknown[], transfer: Transferable[]) => Promise<unknown>,
    box: (prop: Prop, value: unknown) => unknown,
  ) {
    this.#deliver = deliver;
    this.#box = box;
  }

  /** A buffer to fill and transfer. A used one is several times as quick to fill as a new one. */
  readonly room = (bytes: number): ArrayBuffer =>
    this.#spare?.deref()?.get(bytes)?.pop() ?? new ArrayBuffer(bytes);

  set(id: number, props: unknown): void {
    if (this.#scheduled && !this.#replaceable && this.#setPosition(id, props)) return;
    const start = this.#length;
    const valueCount = this.#values.length;
    this.#push(Op.Set, id);
    this.#pushProps(props, start);
    if (this.#replaceable) this.#merge(this.#replaceable, id, start, valueCount);
  }

  /** Writes the commonest command, if `props` is `{ x, y }`. A loop over names would allocate for each number. */
  #setPosition(id: number, props: unknown): boolean {
    let count = 0;
    for (const name in props as object) if (name !== (count++ ? 'y' : 'x')) return false;
    if (count !== 2) return false;
    const { x, y } = props as Point;
    const words = this.#words;
    const length = this.#length;
    if (!Number.isFinite(x) || !Number.isFinite(y) || length + COMMAND_WORDS > words.length) return false;
    words[length] = Op.Set;
    words[length + 1] = id;
    words[length + 2] = count;
    words[length + 3] = Column.X;
    words[length + 4] = x;
    words[length + 5] = Column.Y;
    words[length + 6] = y;
    this.#length = length + 7;
    return true;
  }

  create(id: number, parent: number, props: unknown): void {
    const start = this.#length;
    this.write(Op.Create, id, parent);
    this.#pushProps(props, start);
  }

  write(op: Op, id: number, operand?: number): void {
    this.#replaceable?.clear();
    this.#push(op, id);
    if (operand !== undefined) this.#words[this.#length++] = operand;
  }

  /** Writes one of the ops whose last word is a value. `operand` is the request's id, or the parent's. */
  named(
    op: Op,
    id: number,
    operand: number,
    command: unknown[],
    { transfer, mergeKey, essential }: Attachments,
  ): void {
    const earlier = mergeKey === undefined ? undefined : this.#replaceable?.get(mergeKey);
    if (earlier !== undefined) {
      this.#valueBytes -= byteLength(this.#transfers.get(earlier));
      this.#transfers.delete(earlier);
      this.#values[earlier] = null;
    }
    if (mergeKey === undefined) this.#replaceable?.clear();
    this.#push(op, id, essential);
    const index = this.#values.push(command) - 1;
    this.#words[this.#length++] = operand;
    this.#words[this.#length++] = index;
    this.#valueBytes += VALUE_BYTES + byteLength(transfer);
    if (transfer) this.#transfers.set(index, transfer);
    if (mergeKey !== undefined) this.#replaceable?.set(mergeKey, index);
  }

  /** Begins a command, with room for its fixed words. */
  #push(op: Op, id: number, essential = op === Op.Release): void {
    if (this.#replaceable && !essential && this.#length * 8 + this.#valueBytes > Limit.QueuedBytes) {
      fail(
        'overloaded',
        'Commands are coming faster than the worker applies them. Await stage.flush() now and then.',
      );
    }
    if (this.#length + COMMAND_WORDS > this.#words.length) this.#grow();
    this.#words[this.#length++] = op;
    this.#words[this.#length++] = id;
    if (!this.#scheduled) this.#schedule();
  }

  /** Apart from `push`, where the closure would cost every command an allocation. */
  #schedule(): void {
    this.#scheduled = true;
    queueMicrotask(() => this.#send());
  }

  #grow(): void {
    let capacity = this.#words.length * 2;
    while (capacity < this.#expectedWords) capacity *= 2;
    const words = new Float64Array(this.room(capacity * 8));
    words.set(this.#words);
    this.#words = words;
  }

  #takeWords(): Float64Array {
    const words = this.#words;
    const length = this.#length;
    if (words.length <= MOST_COPIED_WORDS) return words.slice(0, length);
    this.#expectedWords = length + COMMAND_WORDS;
    this.#words = new Float64Array(INITIAL_WORDS);
    return words.subarray(0, length);
  }

  /** If a prop is bad, the command from `start` on is taken back whole. */
  #pushProps(props: unknown, start: number): void {
    const words = this.#words;
    const length = this.#length;
    let end = length + 1;
    this.#length = start;
    checkIsObject('props', props);
    let place = 0;
    for (const name in props) {
      if (recentProps[place]?.name !== name) recentProps[place] = propNamed(name);
      const prop = recentProps[place++];
      const value = props[name];
      if (typeof value === 'number' && value >= prop.min && value <= MAX) {
        words[end++] = prop.index;
        words[end++] = value;
      } else if (value !== undefined) {
        checkProp(prop, value);
        words[end++] = prop.index + BOXED;
        words[end++] = this.#values.push(this.#box(prop, value)) - 1;
        this.#valueBytes += VALUE_BYTES;
      }
    }
    words[length] = (end - length - 1) / 2;
    this.#length = end;
  }

  /** Moves the values of the Set at `start` into waiting writes of the same props, where there are any. */
  #merge(replaceable: Map<number | string, number>, id: number, start: number, valueCount: number): void {
    const words = this.#words;
    const values = this.#values;
    let end = start + 3;
    // This command's values are the last in the array, so those that move into earlier places leave no hole.
    let freed = valueCount;
    for (let pair = end; pair < this.#length; pair += 2) {
      const code = words[pair];
      let value = words[pair + 1];
      const key = id * BOXED + (code % BOXED);
      let earlier = replaceable.get(key);
      const isPartial = earlier !== undefined && PROPS[code % BOXED].effect & Effect.Partial;
      if (isPartial && fieldsOf(values[words[(earlier as number) + 1]]) !== fieldsOf(values[value]))
        earlier = undefined;
      const place = earlier ?? end;
      if (code >= BOXED) {
        const index = earlier !== undefined && words[earlier] >= BOXED ? words[earlier + 1] : freed++;
        values[index] = values[value];
        value = index;
      }
      words[place] = code;
      words[place + 1] = value;
      if (earlier === undefined) {
        replaceable.set(key, end);
        end += 2;
      }
    }
    this.#valueBytes -= (values.length - freed) * VALUE_BYTES;
    values.length = freed;
    words[start + 2] = (end - start - 3) / 2;
    this.#length = end > start + 3 ? end : start;
  }

  async #send(): Promise<void> {
    if (this.#unreadPackets >= MOST_UNREAD_PACKETS || this.#unreadBytes >= MOST_UNREAD_BYTES) {
      this.#replaceable ??= new Map();
      return;
    }
    const words = this.#takeWords();
    const values = this.#values;
    const bytes = words.byteLength + this.#valueBytes;
    const transfer = [words.buffer, ...[...this.#transfers.values()].flat().filter(isWorthTransferring)];
    this.#length = this.#valueBytes = 0;
    this.#values = [];
    this.#transfers.clear();
    this.#replaceable = null;
    this.#scheduled = false;
    if (words.length === 0) return;

    this.#unreadPackets++;
    this.#unreadBytes += bytes;
    const spent = await this.#deliver(words, values, transfer);
    if (Array.isArray(spent)) this.#spare = new WeakRef(bySize(spent));
    this.#unreadPackets--;
    this.#unreadBytes -= bytes;
    if (this.#replaceable) this.#send();
  }
}

/** The names of a value's fields, and of theirs. A partial value makes up only for one that has the same. */
function fieldsOf(value: unknown): string {
  if (value?.constructor !== Object) return `${value === undefined}`;
  return `{${Object.entries(value).map(([name, field]) => name + fieldsOf(field))}}`;
}

const isWorthTransferring = (item: Transferable): boolean =>
  !(item instanceof ArrayBuffer) || item.byteLength >= SMALLEST_TRANSFERRED;

function byteLength(transfer: Transferable[] = []): number {
  return transfer.reduce<number>((sum, item) => sum + ((item as ArrayBuffer).byteLength ?? 0), 0);
}

function bySize(buffers: ArrayBuffer[]): Map<number, ArrayBuffer[]> {
  const groups = new Map<number, ArrayBuffer[]>();
  for (const buffer of buffers) {
    if (!groups.get(buffer.byteLength)?.push(buffer)) groups.set(buffer.byteLength, [buffer]);
  }
  return groups;
}
