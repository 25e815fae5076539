import type { AskPage } from '../../shared/commands.js';

/** What loading needs from whatever runs the worker. */
export interface AssetHost {
  readonly askPage: AskPage;
  /** Has every scene draw afresh what it must, because a frame or font was unloaded or now has other pixels. */
  imagesChanged(): void;
  /** Makes `flush` and `snapshot` wait for work that will change the picture. */
  holdFlush(work: Promise<unknown>): void;
}
