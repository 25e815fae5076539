import { abortable } from '../../shared/asset-abort.js';
import {
  assetIds,
  checkOptions,
  type Font,
  type FontOptions,
  type GridOptions,
  isCollection,
  type Loaded,
  type LoadManyOptions,
  type LoadOptions,
} from '../../shared/assets.js';
import type { AssetAt } from '../../shared/atlas.js';
import { fail, invalid, SpriteThreadError } from '../../shared/errors.js';
import { loadAnimation } from '../features/animations/animation.js';
import { loadAtlas, loadGrid } from '../features/atlases/atlas.js';
import { readGrid } from '../features/atlases/formats/grid.js';
import { loadFont } from '../features/fonts/font.js';
import { fileName, loadFile, resolve } from './file.js';
import { sniff } from './formats/sniff.js';
import { type Frame, isPart } from './frame.js';
import { loadImage } from './image.js';
import { LoadScope } from './load-scope.js';
import type { Animation, Asset, Atlas, AtlasOptions, FileSource, ImageSource } from './public.js';

type Task<T> = (scope: LoadScope, base: string) => Promise<T>;

/** The asset methods of a stage. Loading a URL again gives the same asset, and one `unload` undoes both. */
export class Loader {
  readonly #baseUrl: string;
  readonly #loaded = new Map<string, LoadScope>();
  readonly #end = new AbortController();

  /** @internal */
  constructor(baseUrl: string) {
    this.#baseUrl = baseUrl;
  }

  loadImage(source: ImageSource, options?: LoadOptions): Promise<Frame> {
    return this.#one(options, (scope, base) => loadImage(scope, resolve(source, base)));
  }

  /** Takes a TexturePacker, Aseprite, Sparrow or libGDX file, or JSON that is already parsed. */
  loadAtlas(source: FileSource | object, options?: AtlasOptions): Promise<Atlas> {
    return this.#one(options, (scope, base) => {
      const given = options?.image ?? [];
      const images = new Map<string, unknown>();
      for (const [key, image] of Object.entries(isCollection(given) ? given : [given])) {
        images.set(key, resolve(image, base));
      }
      return loadAtlas(scope, resolve(source, base), images, base);
    });
  }

  /** Cuts an image into frames named '0', '1', … row by row. */
  loadGrid(source: ImageSource, options: GridOptions): Promise<Atlas> {
    return this.#one(options, (scope, base) => loadGrid(scope, resolve(source, base), readGrid(options)));
  }

  /** Takes an animated GIF, PNG or WebP. */
  loadAnimation(source: FileSource, options?: LoadOptions): Promise<Animation & Loaded> {
    return this.#one(options, (scope, base) => loadAnimation(scope, resolve(source, base)));
  }

  loadFont(family: string, source: FileSource, options?: FontOptions): Promise<Font> {
    return this.#one(options, (scope, base) => loadFont(scope, family, resolve(source, base), options));
  }

  /** Loads all or nothing. A GIF gives an animation, and a font takes its key as its family. */
  async load<const Urls extends Record<string, FileSource>>(
    urls: Urls,
    options?: LoadManyOptions,
  ): Promise<{ -readonly [Key in keyof Urls]: AssetAt<Urls[Key], Frame> }> {
    if (!isCollection(urls)) invalid('What load takes', 'an object of URLs', urls);
    const keys = Object.keys(urls);
    const total = keys.length;
    let loaded = 0;
    let settled = false;
    const tasks = keys.map((key) => async (scope: LoadScope, base: string) => {
      const asset = await loadAny(scope, key, resolve(urls[key], base), base);
      if (!settled) options?.onProgress?.({ loaded: ++loaded, total });
      return asset;
    });
    try {
      const assets = await this.#all(options, tasks);
      return Object.fromEntries(keys.map((key, at) => [key, assets[at]])) as never;
    } finally {
      settled = true;
    }
  }

  /** Frees an asset, or a list or record of them. Sprites that still show it show nothing. */
  unload(asset: Asset | readonly Asset[] | Readonly<Record<string, Asset>>): void {
    const ids = assetIds(asset);
    if (ids.some(isPart))
      fail('invalid-value', 'Unload the whole atlas or animation, not one of its frames.');
    for (const id of ids) {
      this.#loaded.get(id)?.release();
      this.#loaded.delete(id);
    }
  }

  /** @internal Frees what no other stage of this worker has loaded. */
  releaseAssets(): void {
    this.#end.abort(new SpriteThreadError('destroyed', 'The stage was destroyed.'));
    for (const scope of this.#loaded.values()) scope.release();
    this.#loaded.clear();
  }

  async #one<T>(options: LoadOptions | undefined, task: Task<T>): Promise<T> {
    return (await this.#all(options, [task]))[0];
  }

  async #all<T>(options: LoadOptions | undefined, tasks: Task<T>[]): Promise<T[]> {
    const { signal, base = this.#baseUrl } = options ?? {};
    checkOptions(options);
    const scopes = tasks.map(() => new LoadScope());
    try {
      const work = () => Promise.all(tasks.map((task, at) => task(scopes[at], base)));
      const assets = await abortable(work, signal, this.#end.signal);
      this.#end.signal.throwIfAborted();
      assets.forEach((asset, at) => {
        const [id] = assetIds(asset);
        this.#loaded.get(id)?.release();
        this.#loaded.set(id, scopes[at]);
      });
      return assets;
    } catch (error) {
      for (const scope of scopes) scope.release();
      throw error;
    }
  }
}

/** A known extension decides, as that is what the types go by. Otherwise the content does. */
async function loadAny(scope: LoadScope, key: string, source: unknown, base: string): Promise<Asset> {
  const { bytes, label } = await loadFile(scope, source);
  const kind = sniff(bytes);
  const name = fileName(label);
  if (kind === 'font' || /\.(woff2?|[ot]tf)$/i.test(name)) return loadFont(scope, key, source);
  if (/\.(gif|apng)$/i.test(name)) return loadAnimation(scope, source);
  if (/\.(png|jpe?g|webp|avif|svg|bmp|ico)$/i.test(name)) return loadImage(scope, source);
  if (kind === 'gif') return loadAnimation(scope, source);
  if (/text|html|empty/.test(kind)) return loadAtlas(scope, source, new Map(), base);
  return loadImage(scope, source);
}
