import type { Animation, Font, Loaded } from './assets.js';
import { unknown } from './errors.js';

/** An atlas as it crosses between the threads. Its animations hold indices into `frames`. */
export interface AtlasData<F> extends Loaded {
  file: string;
  frames: F[];
  /** Parts of frames, which have names but are in no list or animation. */
  slices: F[];
  animations: [string, Animation<number>][];
}

const namesOf = (frames: { readonly name: string }[]): string[] => [
  ...new Set(frames.map(({ name }) => name)),
];

/** Named frames and animations. `F` is the frame type of the thread that holds it. */
export class Atlas<F extends { readonly name: string }> implements Loaded {
  readonly $asset: string;
  /** In file order. */
  readonly names: readonly string[];
  readonly animationNames: readonly string[];
  /** Aseprite's slices, which `frame` gives too. */
  readonly sliceNames: readonly string[];
  readonly #data: AtlasData<F>;
  readonly #frames = new Map<string, F>();
  readonly #animations = new Map<string, Animation<F>>();

  /** @internal */
  constructor(data: AtlasData<F>) {
    this.#data = data;
    this.$asset = data.$asset;
    for (const frame of [...data.frames, ...data.slices]) {
      if (!this.#frames.has(frame.name)) this.#frames.set(frame.name, frame);
    }
    for (const [name, animation] of data.animations) {
      this.#animations.set(name, { ...animation, frames: animation.frames.map((at) => data.frames[at]) });
    }
    this.names = namesOf(data.frames);
    this.sliceNames = namesOf(data.slices);
    this.animationNames = [...this.#animations.keys()].filter(Boolean);
  }

  frame(name: string | number): F {
    return (
      this.#frames.get(String(name)) ??
      unknown('unknown-frame', this.#data.file, 'frame', name, this.#frames.keys())
    );
  }

  /** A tag, a listed animation or the stem of numbered frames. With no name, the whole sheet. */
  animation(name = ''): Animation<F> {
    return (
      this.#animations.get(name) ??
      // Starling's users name an animation by its prefix, separator and all.
      this.#animations.get(String(name).replace(/(.)[\s_./-]$/, '$1')) ??
      unknown('unknown-animation', this.#data.file, 'animation', name, this.animationNames)
    );
  }

  /** @internal */
  get data(): AtlasData<F> {
    return this.#data;
  }
}

type Named<Extension extends string> = `${string}.${Extension}${'' | `?${string}` | `#${string}`}`;

/** What `load` gives for a URL, as far as its type tells. */
export type AssetAt<Url, F extends { readonly name: string }, Tilemap = Loaded> =
  Url extends Named<'tmx' | 'tmj' | 'ldtk'>
    ? Tilemap
    : Url extends Named<'json' | 'xml' | 'atlas' | 'plist'>
      ? Atlas<F>
      : Url extends Named<'gif' | 'apng'>
        ? Animation<F> & Loaded
        : Url extends Named<'woff' | 'woff2' | 'ttf' | 'otf' | 'fnt'>
          ? Font
          : Url extends Named<'png' | 'jpg' | 'jpeg' | 'webp' | 'avif' | 'svg'>
            ? F
            : F | Atlas<F> | (Animation<F> & Loaded) | Font;
