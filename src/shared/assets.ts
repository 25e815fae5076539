import { invalid } from './errors.js';

/** Frames in playing order. `F` is the frame type of the thread that holds it. */
export interface Animation<F> {
  readonly frames: readonly F[];
  /** Milliseconds for each frame, where the file gives timing. */
  readonly durations?: readonly number[];
  /** How many times the file asks to be played, where it says so; 0 is endless. */
  readonly plays?: number;
}

/** A frame as the page holds it, and as it crosses between the threads: plain, JSON-safe data. */
export interface FrameHandle {
  /** Identifies the frame, and `$worker` the worker that holds its pixels. */
  readonly $frame: number;
  readonly $worker: number;
  readonly name: string;
  /** The untrimmed size, in stage units. */
  readonly width: number;
  readonly height: number;
  /** The borders that its atlas says are not to stretch, for the prop of this name. */
  readonly nineSlice?: Borders;
}

export type Borders = readonly [left: number, top: number, right: number, bottom: number];

/** Whatever `unload` takes, other than a frame. */
export interface Loaded {
  /** Identifies the asset on both threads. */
  readonly $asset: string;
}

export interface Font extends Loaded {
  readonly family: string;
}

/** An AbortSignal, for code that has neither thread's types. */
export interface Signal {
  readonly aborted: boolean;
  readonly reason?: unknown;
  addEventListener(type: 'abort', listener: () => void): void;
  removeEventListener(type: 'abort', listener: () => void): void;
}

type HeaderList =
  | Readonly<Record<string, string>>
  | readonly (readonly [string, string])[]
  | { get(name: string): string | null; append(name: string, value: string): void };

export interface LoadOptions {
  /** Rejects the load with `aborted`, and stops any download that nothing else waits for. */
  signal?: Signal | undefined;
  /** As for `fetch`. This and `headers` go only to the origins of the URLs that you give. */
  credentials?: 'omit' | 'same-origin' | 'include' | undefined;
  /** As for `fetch`: a record, a list of pairs or a `Headers`. */
  headers?: HeaderList | undefined;
  /** @internal What relative URLs resolve against, when the page is asking. */
  base?: string | undefined;
}

export interface AtlasOptions<Source> extends LoadOptions {
  /** Replaces the images that the atlas names: one, a list in page order, or a record by file name. */
  image?: Source | readonly Source[] | Readonly<Record<string, Source>> | undefined;
  /** Refuses an image of another size than the atlas states. An atlas that is no URL then gets no file but those given. */
  strict?: boolean | undefined;
}

export interface GridOptions extends LoadOptions {
  frameWidth: number;
  frameHeight: number;
  /** Pixels before the first column and row. */
  margin?: number | { x: number; y: number };
  /** Pixels between columns and between rows. */
  spacing?: number | { x: number; y: number };
}

/** As in a CSS `@font-face` rule. */
export interface FontOptions extends LoadOptions {
  weight?: string;
  style?: string;
  stretch?: string;
  unicodeRange?: string;
  featureSettings?: string;
  /** For a BMFont, replaces the images that it names: one, a list in page order, or a record by file name. */
  image?: AtlasOptions<string | object>['image'];
}

export type FormatName = 'image' | 'atlas' | 'grid' | 'animation' | 'font' | 'map';

/** The options of any load, with a font's family. */
export type LoadSettings = Partial<
  AtlasOptions<unknown> &
    GridOptions &
    FontOptions & { family: string | undefined; level: unknown; files: unknown }
>;

export interface LoadProgress {
  /** Assets, not bytes. */
  loaded: number;
  total: number;
}

export interface LoadManyOptions extends LoadOptions {
  onProgress?: ((progress: LoadProgress) => void) | undefined;
}

/** The ids of an asset, or of a list or record of assets. */
export function assetIds(assets: unknown, nested?: boolean): string[] {
  const { $asset, $frame, $worker } = Object(assets);
  if ($asset || $frame) return [$asset ?? `${$worker}/${$frame}`];
  if (nested || !isCollection(assets)) invalid('What unload takes', 'what a load gave', assets);
  return Object.values(assets).flatMap((asset) => assetIds(asset, true));
}

/** An array or a plain object, from any realm, as opposed to a Blob, an element or the like. */
export function isCollection(value: unknown): value is Record<string, unknown> {
  return /Array]|Object]/.test({}.toString.call(value)) && !ArrayBuffer.isView(value);
}
