import type { SpriteThreadError } from '../../shared/errors.js';
import type { StageSize } from '../../shared/remote.js';
import type { ServedClasses, UntypedClasses } from '../handles/remote-types.js';
import { BaseStage } from '../stage/base-stage.js';
import type { Link } from '../transport/link.js';

/** A stage as a connected thread has it: the page's verbs, less those of the DOM. */
export class RemoteStage<Classes extends ServedClasses = UntypedClasses> extends BaseStage<Classes> {
  /** Resolves, with the reason, once this thread can send no more: the place to close a socket or stop a timer. */
  readonly closed: Promise<SpriteThreadError>;
  #size: StageSize = { width: 0, height: 0 };

  /** @internal */
  constructor(link: Link) {
    super(link);
    const { ended } = link;
    this.closed = new Promise((resolve) => {
      if (ended.aborted) resolve(ended.reason);
      else ended.addEventListener('abort', () => resolve(ended.reason));
    });
    const onProgress = (size: StageSize): void => {
      this.#size = size;
    };
    link.subscribe('watchSize', [], { onProgress });
  }

  /** As the scene last told. */
  get width(): number {
    return this.#size.width;
  }

  get height(): number {
    return this.#size.height;
  }

  /** Ends this thread's connection, after all that it has sent. Its sprites stay, and pending calls reject. */
  async close(): Promise<void> {
    this.link.send('detach', [], { essential: true });
    await this.closed;
  }
}
