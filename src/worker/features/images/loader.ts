import { abortable } from '../../../shared/asset-abort.js';
import type { FormatName, LoadSettings } from '../../../shared/assets.js';
import {
  assetIds,
  checkOptions,
  isCollection,
  type LoadManyOptions,
  type LoadOptions,
} from '../../../shared/assets.js';
import { fail, invalid, SpriteThreadError } from '../../../shared/errors.js';
import type { AssetHost } from '../../assets/asset-host.js';
import { LoadScope } from '../../assets/load-scope.js';
import { resolve } from '../../assets/urls.js';
import type { NamedImages } from '../../host/named-images.js';
import type { LoadedFile } from './file.js';
import { fileName, loadFile } from './file.js';
import { sniff } from './formats/sniff.js';
import { frameWithId } from './keep-frames.js';
import type { AssetOf } from './load-as.js';
import { loadAs } from './load-as.js';
import type { Asset } from './public.js';

type Task<T> = (scope: LoadScope, base: string) => Promise<T>;

/** Loads and keeps one stage's assets. Loading a URL again gives the same asset, and one `unload` undoes both. */
export class Loader {
  readonly #host: AssetHost;
  readonly #baseUrl: string;
  readonly #named: NamedImages | undefined;
  readonly #loaded = new Map<string, LoadScope>();
  readonly #end = new AbortController();

  constructor(host: AssetHost, baseUrl: string, named?: NamedImages) {
    this.#host = host;
    this.#baseUrl = baseUrl;
    this.#named = named;
  }

  async load<Name extends FormatName>(
    format: Name,
    source: unknown,
    settings?: LoadSettings,
  ): Promise<AssetOf<Name>> {
    const task: Task<unknown> = (scope, base) =>
      loadAs(format, scope, resolve(source, base), { ...settings, base });
    return (await this.#all(settings, [task]))[0] as AssetOf<Name>;
  }

  /** Loads all or nothing. */
  async loadMany(urls: Record<string, unknown>, options?: LoadManyOptions): Promise<Record<string, Asset>> {
    if (!isCollection(urls)) invalid('What load takes', 'an object of URLs', urls);
    const keys = Object.keys(urls);
    const total = keys.length;
    let loaded = 0;
    let settled = false;
    const tasks = keys.map((key) => async (scope: LoadScope, base: string) => {
      const source = resolve(urls[key], base);
      const asset = await loadAs(formatOf(await loadFile(scope, source)), scope, source, {
        base,
        family: key,
      });
      if (!settled) options?.onProgress?.({ loaded: ++loaded, total });
      return asset;
    });
    try {
      const assets = await this.#all(options, tasks);
      return Object.fromEntries(keys.map((key, at) => [key, assets[at]]));
    } finally {
      settled = true;
    }
  }

  unload(asset: Asset | readonly Asset[] | Readonly<Record<string, Asset>>): void {
    const ids = assetIds(asset);
    const frames = ids.map(frameWithId);
    if (frames.some((frame) => frame?.alone === false))
      fail('invalid-value', 'Unload the whole atlas or animation, not one of its frames.');
    for (const id of ids) {
      this.#loaded.get(id)?.release();
      this.#loaded.delete(id);
    }
    for (const frame of frames) if (frame?.url) this.#named?.forget(frame);
  }

  /** Frees what no other stage of this worker has loaded. */
  release(): void {
    this.#end.abort(new SpriteThreadError('destroyed', 'The stage was destroyed.'));
    for (const scope of this.#loaded.values()) scope.release();
    this.#loaded.clear();
  }

  async #all<T>(options: LoadOptions | undefined, tasks: Task<T>[]): Promise<T[]> {
    const { signal, base = this.#baseUrl } = options ?? {};
    checkOptions(options);
    const scopes = tasks.map(() => new LoadScope(this.#host));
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
function formatOf({ bytes, label }: LoadedFile): FormatName {
  const kind = sniff(bytes);
  const name = fileName(label);
  if (kind === 'font' || /\.(woff2?|[ot]tf)$/i.test(name)) return 'font';
  if (/\.(gif|apng)$/i.test(name)) return 'animation';
  if (/\.(png|jpe?g|webp|avif|svg|bmp|ico)$/i.test(name)) return 'image';
  if (kind === 'gif') return 'animation';
  return /text|html|empty/.test(kind) ? 'atlas' : 'image';
}
