import type { Gate } from '../../host/display.js';
import type { Session } from '../../host/session.js';

/** In bytes. Each such step that waits for the page halves the resolution, and the last slows the draws too. */
const STEP = 2 ** 27;
const STEPS = 3;
/** The page is asked whether it has caught up once so much is unaccounted for. */
const ASK_AFTER = STEP / 8;
/** A larger picture counts as this much, so that a page which keeps up never loses resolution. */
const LARGEST = STEP / 3;
const SHORTEST_GAP = 8;

/**
 * WebKit shows a worker's picture at once, but also queues a copy of each for the page, however long that is blocked.
 * This keeps that queue within a bound by drawing ever less.
 */
export class Backlog implements Gate {
  readonly #session: Session;
  /** Drawn since the page was last known to be free. */
  #bytes = 0;
  #asking = false;
  #drawnAt = 0;

  constructor(session: Session) {
    this.#session = session;
  }

  /** Whether a picture of so many pixels may be drawn now. */
  admits(pixels: number): boolean {
    const left = STEP * STEPS - this.#bytes - Math.min(4 * pixels, LARGEST);
    return (
      this.#bytes < ASK_AFTER ||
      (left > 0 && performance.now() - this.#drawnAt >= (SHORTEST_GAP * STEP) / left)
    );
  }

  drew(pixels: number): void {
    this.#bytes += Math.min(4 * pixels, LARGEST);
    this.#drawnAt = performance.now();
    this.#settle();
  }

  #settle(): void {
    const session = this.#session;
    const bytes = this.#bytes;
    session.display.fit(2 ** -Math.min(STEPS - 1, Math.floor(bytes / STEP)));
    if (this.#asking || bytes < ASK_AFTER) return;
    this.#asking = true;
    // The page answers after it has taken the copies that were queued before.
    session.holdFlush(
      session.assets.askPage('ping').then(() => {
        this.#asking = false;
        this.#bytes -= bytes;
        if (!session.loop.closed) this.#settle();
      }),
    );
  }
}
