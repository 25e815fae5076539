import { type Input, type InputState, Kind, kindsFor } from '../../shared/input.js';
import type { Layout } from '../layout/layout.js';
import type { Link, LinkObserver } from '../transport/link.js';

const FIELDS =
  'clientX clientY button buttons pointerId pointerType isPrimary pressure deltaX deltaY deltaMode key code repeat altKey ctrlKey metaKey shiftKey'.split(
    ' ',
  );
const MOST_UNWANTED = 32;
/** How long a `spawn` or a `call` is given to reach the worker and add its listeners. */
const PATIENCE = 1000;

interface Entry extends Omit<Input, 'fields'> {
  readonly event: Partial<PointerEvent>;
  readonly kind: Kind;
  readonly time: number;
}

/**
 * Sends the worker the input that it wants, with moves merged per refresh of the display. The page learns late of a listener
 * added in the worker, so the latest unwanted events are kept, to be sent if they turn out to have followed one.
 */
export class Outbox implements LinkObserver {
  /** The kinds wanted. */
  kinds = 0;
  private waiting: Entry[] = [];
  private unwanted: Entry[] = [];
  private animationFrame = 0;
  private calledAt = 0;

  constructor(
    private readonly link: Link,
    private readonly layout: Layout,
  ) {
    link.observer = this;
  }

  /** A move that waits for its refresh came before the command, and a flush must see it. */
  beforeCommand(): void {
    this.send();
  }

  listening(type: string): void {
    this.want(this.kinds | kindsFor(type), Infinity);
  }

  runningScript(): void {
    this.calledAt = Date.now();
  }

  post(kind: Kind, type: string, event: Event, swiped = false, away = false): void {
    this.add({ kind, type, event, swiped, away, time: Date.now() });
  }

  update({ kinds, since }: InputState): void {
    this.want(kinds, since - this.calledAt < PATIENCE ? Math.min(since, this.calledAt) : since);
  }

  private want(kinds: number, since: number): void {
    const gained = kinds & ~this.kinds;
    this.kinds = kinds;
    if (!gained) return;
    for (const entry of this.unwanted.splice(0)) {
      if (!(entry.kind & gained) || entry.time >= since) this.add(entry);
      // An older move raises no event, but tells where a still pointer is.
      else if (entry.kind === Kind.Move && entry.event.pointerType !== 'touch')
        this.add({ ...entry, type: '' });
    }
    this.send();
  }

  private add(entry: Entry): void {
    const { kind, event } = entry;
    const list = kind & this.kinds ? this.waiting : this.unwanted;
    const outdated = list.findIndex(
      (other) => (kind & other.kind) === Kind.Move && other.event.pointerId === event.pointerId,
    );
    if (outdated >= 0) list.splice(outdated, 1);
    list.push(entry);
    if (list === this.unwanted) list.splice(0, list.length - MOST_UNWANTED);
    else if (kind !== Kind.Move) this.send();
    else
      this.animationFrame ||= requestAnimationFrame(() => {
        this.animationFrame = 0;
        this.send();
      });
  }

  private send(): void {
    if (this.waiting.length === 0) return;
    for (const { event, kind, type, swiped, away } of this.waiting.splice(0)) {
      const fields: object = Object.fromEntries(
        FIELDS.filter((name) => name in event).map((name) => [name, event[name as 'button']]),
      );
      if (kind !== Kind.Key)
        Object.assign(fields, this.layout.fromClient(event.clientX as number, event.clientY as number));
      const mergeKey = kind === Kind.Move ? `move ${event.pointerId}` : undefined;
      this.link.send('input', [{ type, fields, swiped, away } as Input], { mergeKey, urgent: true });
    }
  }
}
