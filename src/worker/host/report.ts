import { SpriteThreadError } from '../../shared/errors.js';
import { Limit } from '../../shared/limits.js';
import { nextTask } from '../../shared/next-task.js';
import { errorToWire, type Notice, NoticeKind } from '../../shared/protocol.js';
import { crash } from './crash.js';

/** A client that has this many reports unread is busy, and gets the rest in one when it is free. */
const MOST_UNREAD = 2;

/** What a stage has to tell one client. */
export class Report {
  /** How many have been sent. */
  sent = 0;
  /** While ticks are running, each gives leave for one report. */
  #paced = false;
  #allowed = true;
  #scheduled = false;
  #unread = 0;
  #notices: (Notice | null)[] = [];
  /** Where the notices are that a later one with the same key replaces. */
  readonly #places = new Map<unknown, number>();
  #replaced = 0;
  #overflowed = false;
  readonly #deliver: (notices: Notice[]) => Promise<void>;

  constructor(deliver: (notices: Notice[]) => Promise<void>) {
    this.#deliver = deliver;
  }

  /** Events and errors ask first. Results need not, since the client's own requests bound them. */
  hasRoom(): boolean {
    if (this.#notices.length - this.#replaced < Limit.QueuedEvents) return true;
    if (!this.#overflowed) {
      const message = `Over ${Limit.QueuedEvents} events waited for this thread, so later ones were dropped. Emit fewer.`;
      this.post([NoticeKind.Error, 0, errorToWire(new SpriteThreadError('overloaded', message), '')]);
    }
    this.#overflowed = true;
    return false;
  }

  post(notice: Notice, key?: unknown): void {
    if (key !== undefined) {
      const place = this.#places.get(key);
      if (place !== undefined) {
        this.#notices[place] = null;
        if (++this.#replaced > 1024 + this.#notices.length / 2) this.#compact();
      }
      this.#places.set(key, this.#notices.length);
    }
    this.#notices.push(notice);
    this.#schedule();
  }

  /** A refresh has ended; `ticking` tells whether another will follow. */
  refreshEnded(ticking: boolean): void {
    this.#paced = ticking;
    this.#allowed = true;
    this.#schedule();
  }

  #compact(): void {
    const keys = new Map([...this.#places].map(([key, place]) => [place, key]));
    let kept = 0;
    this.#notices = this.#notices.filter((notice, place) => {
      if (notice && keys.has(place)) this.#places.set(keys.get(place), kept);
      return notice && ++kept;
    });
    this.#replaced = 0;
  }

  #schedule(): void {
    if (this.#scheduled || this.#notices.length === 0 || this.#unread >= MOST_UNREAD) return;
    if (this.#paced && !this.#allowed) return;
    this.#scheduled = true;
    // Promises that the tick resolved post their results in microtasks, and belong in the same report.
    nextTask().then(() => this.#send());
  }

  async #send(): Promise<void> {
    const notices = this.#notices.filter((notice) => notice !== null);
    this.#notices = [];
    this.#places.clear();
    this.#replaced = 0;
    this.#scheduled = this.#allowed = this.#overflowed = false;
    this.sent++;
    this.#unread++;
    // A report that is lost would leave promises hanging, so that counts as a crash.
    await this.#deliver(notices).catch(crash);
    this.#unread--;
    this.#schedule();
  }
}
