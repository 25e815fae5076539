import type { AskPage } from '../../shared/commands.js';
import type { Region } from './texture.js';

/** What loading needs from whatever runs the worker. */
export interface AssetHost {
  readonly askPage: AskPage;
  /** Has every scene draw afresh what it must, because a frame or font was unloaded or now has other pixels. */
  imagesChanged(): void;
  /** Makes `flush` and `snapshot` wait for work that will change the picture. */
  holdFlush(work: Promise<unknown>): void;
  /** Its own record of what is loaded, in place of the worker's. */
  readonly loads?: Map<string, unknown>;
  /** Gives a file that `fetch` cannot. */
  readFile?(url: string): Uint8Array<ArrayBuffer> | undefined;
  /** Stands in for decoding, where nothing is ever drawn. */
  measureImage?(bytes: Uint8Array, label: string): Region;
}
