import { type Input, type InputNotes, type InputState, Kind, kindsFor } from '../../shared/input.js';
import type { Layout } from '../layout/layout.js';
import type { Link, LinkObserver } from '../transport/link.js';

const FIELDS =
  'clientX clientY button buttons pointerId pointerType isPrimary pressure deltaX deltaY deltaMode key code repeat altKey ctrlKey metaKey shiftKey'.split(
    ' ',
  );
const MOST_UNWANTED = 32;
/** How long a `spawn` or a `call` is given to reach the worker and add its listeners. */
const PATIENCE = 1000;

interface Entry {
  readonly kind: Kind;
  readonly type: string;
  readonly event: Partial<PointerEvent & KeyboardEvent>;
  readonly notes: InputNotes;
  readonly time: number;
}

/**
 * Sends the worker the input that it wants, with moves merged per refresh of the display. The page learns late of a listener
 * added in the worker, so the latest unwanted events are kept, to be sent if they turn out to have followed one.
 */
export class Outbox implements LinkObserver {
  /** The kinds wanted. */
  kinds = 0;
  #waiting: Entry[] = [];
  #unwanted: Entry[] = [];
  /** The latest of each pointer that has a position. */
  readonly #pointers = new Map<unknown, Entry>();
  #calledAt = 0;
  readonly #link: Link;
  readonly #layout: Layout;

  constructor(link: Link, layout: Layout) {
    this.#link = link;
    this.#layout = layout;
    link.observer = this;
  }

  beforeCommand(): void {
    // Firefox's observers can miss a canvas that goes from no document into another window's.
    if (this.#layout.view.hidden) this.#layout.owner.check();
    // A move that waits for its refresh came before the command, and a flush must see it.
    this.send();
  }

  listening(type: string): void {
    this.#want(this.kinds | kindsFor(type), Infinity);
  }

  runningScript(): void {
    this.#calledAt = Date.now();
  }

  post(kind: Kind, type: string, event: Entry['event'], notes: InputNotes = {}): void {
    const entry = { kind, type, event, notes, time: Date.now() };
    if (type.startsWith('pointer')) this.#track(entry);
    // Users' code in the worker may ask for a key at any time, and cannot wait for the answer.
    if (kind === Kind.Key && !(this.kinds & kind) && this.#link.connection.classNames.length > 0)
      this.#transmit({ ...entry, notes: { silent: true } });
    this.#add(entry);
  }

  update({ kinds, since }: InputState): void {
    this.#want(kinds, since - this.#calledAt < PATIENCE ? Math.min(since, this.#calledAt) : since);
  }

  /** Sends what waits for a refresh. */
  send(): void {
    if (this.#waiting.length > 0) for (const entry of this.#waiting.splice(0)) this.#transmit(entry);
  }

  #track(entry: Entry): void {
    const { type, event } = entry;
    const isTouch = event.pointerType === 'touch';
    // A pen may have a new id each time that it comes near.
    const pointer = isTouch ? event.pointerId : event.pointerType;
    if (type === 'pointercancel' || (isTouch && type === 'pointerup')) this.#pointers.delete(pointer);
    else this.#pointers.set(pointer, entry);
  }

  #want(kinds: number, since: number): void {
    const gained = kinds & ~this.kinds;
    this.kinds = kinds;
    if (!gained) return;
    for (const entry of this.#unwanted.splice(0))
      if (!(entry.kind & gained) || entry.time >= since) this.#add(entry);
    this.send();
    if (!(gained & Kind.Move)) return;
    // A pointer that is still sends nothing, yet it hovers, and may be down. As a press, this replaces no move.
    for (const { event, notes } of this.#pointers.values())
      this.#transmit({ kind: Kind.Press, type: 'pointermove', event, notes: { ...notes, silent: true } });
  }

  #add(entry: Entry): void {
    const { kind, event } = entry;
    const list = kind & this.kinds ? this.#waiting : this.#unwanted;
    const isFirst = list.length === 0;
    const outdated = list.findIndex(
      (other) => (kind & other.kind) === Kind.Move && other.event.pointerId === event.pointerId,
    );
    if (outdated >= 0) list.splice(outdated, 1);
    list.push(entry);
    if (list === this.#unwanted) list.splice(0, list.length - MOST_UNWANTED);
    else if (kind !== Kind.Move) this.send();
    else if (isFirst) this.#layout.owner.current.requestAnimationFrame(() => this.send());
  }

  #transmit({ kind, type, event, notes }: Omit<Entry, 'time'>): void {
    const fields: object = Object.fromEntries(
      FIELDS.filter((name) => name in event).map((name) => [name, event[name as 'button']]),
    );
    if (kind !== Kind.Key)
      Object.assign(fields, this.#layout.fromClient(event.clientX as number, event.clientY as number));
    const mergeKey = kind === Kind.Move ? `move ${event.pointerId}` : undefined;
    this.#link.send('input', [{ type, fields, time: event.timeStamp, ...notes } as Input], {
      mergeKey,
      urgent: true,
    });
  }
}
