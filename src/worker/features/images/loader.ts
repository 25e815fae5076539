import { abortable } from '../../../shared/asset-abort.js';
import type { FormatName, LoadSettings } from '../../../shared/assets.js';
import { assetIds, isCollection, type LoadManyOptions } from '../../../shared/assets.js';
import { fail, SpriteThreadError } from '../../../shared/errors.js';
import type { AssetHost } from '../../assets/asset-host.js';
import { LoadScope } from '../../assets/load-scope.js';
import { Requests } from '../../assets/requests.js';
import { resolve } from '../../assets/urls.js';
import type { Session } from '../../host/session.js';
import type { LoadedFile } from './file.js';
import { fileName, hasFolder, loadFile } from './file.js';
import { sniff } from './formats/sniff.js';
import { frameWithId } from './keep-frames.js';
import type { AssetOf } from './load-as.js';
import { loadAs } from './load-as.js';
import type { Asset } from './public.js';

/** One asset to load. `source` is absolute if it is a URL. */
interface Task<T> {
  source: unknown;
  run(scope: LoadScope): Promise<T>;
}

/**
 * Loads and keeps one stage's assets. Loading a URL again gives the same asset, and one `unload` undoes both. Its
 * options are what `readLoadOptions` gave, on the thread that asked.
 */
export class Loader {
  readonly #host: AssetHost;
  readonly #baseUrl: string;
  readonly #session: Session | undefined;
  readonly #loaded = new Map<string, LoadScope>();
  readonly #end = new AbortController();

  constructor(host: AssetHost, baseUrl: string, session?: Session) {
    this.#host = host;
    this.#baseUrl = baseUrl;
    this.#session = session;
  }

  async load<Name extends FormatName>(
    format: Name,
    source: unknown,
    options: LoadSettings = {},
  ): Promise<AssetOf<Name>> {
    const {
      signal: _signal,
      credentials: _credentials,
      headers: _headers,
      base = this.#baseUrl,
      ...rest
    } = options;
    const absolute = resolve(source, base);
    const run = (scope: LoadScope) => loadAs(format, scope, absolute, { ...rest, base });
    return (await this.#all(options, [{ source: absolute, run }]))[0] as AssetOf<Name>;
  }

  /** Loads all or nothing. */
  async loadMany(
    urls: Record<string, unknown>,
    options: LoadManyOptions = {},
  ): Promise<Record<string, Asset>> {
    const { base = this.#baseUrl, onProgress } = options;
    const keys = Object.keys(urls);
    const total = keys.length;
    let loaded = 0;
    let settled = false;
    const tasks = keys.map((family) => {
      const source = resolve(urls[family], base);
      const run = async (scope: LoadScope) => {
        const asset = await loadAs(formatOf(await loadFile(scope, source)), scope, source, { base, family });
        if (!settled) onProgress?.({ loaded: ++loaded, total });
        return asset;
      };
      return { source, run };
    });
    try {
      const assets = await this.#all(options, tasks);
      return Object.fromEntries(keys.map((key, at) => [key, assets[at]]));
    } finally {
      settled = true;
    }
  }

  /** For an asset that is made and not loaded. It lets go when that asset is unloaded. */
  scopeFor(id: string): LoadScope {
    const scope = new LoadScope(this.#host, new Requests());
    this.#loaded.set(id, scope);
    return scope;
  }

  unload(asset: Asset | readonly Asset[] | Readonly<Record<string, Asset>>): void {
    const ids = assetIds(asset);
    const frames = ids.map(frameWithId);
    if (frames.some((frame) => frame?.alone === false))
      fail('invalid-value', 'Unload the whole atlas or animation, not one of its frames.');
    if (ids.some((id) => /:.*\//.test(id)))
      fail('invalid-value', 'Unload the whole map, not one of its layers.');
    for (const id of ids) {
      this.#loaded.get(id)?.release();
      this.#loaded.delete(id);
    }
    for (const frame of frames) if (frame?.url) this.#session?.namedImages.forget(frame);
  }

  /** Frees what no other stage of this worker has loaded. */
  release(): void {
    this.#end.abort(new SpriteThreadError('destroyed', 'The stage was destroyed.'));
    for (const scope of this.#loaded.values()) scope.release();
    this.#loaded.clear();
  }

  async #all<T>(options: LoadSettings, tasks: Task<T>[]): Promise<T[]> {
    const { signal, files, image = files, base = this.#baseUrl } = options;
    const scopes = tasks.map(
      ({ source }) =>
        new LoadScope(
          this.#host,
          new Requests(this.#session?.referrer, options, ownUrls(source, image, base)),
        ),
    );
    try {
      const work = () => Promise.all(tasks.map((task, at) => task.run(scopes[at])));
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

/** The URLs that the program gave. An atlas that has no folder of its own names its files in the page's. */
function ownUrls(source: unknown, image: unknown, base: string): string[] {
  const images = Object.values(isCollection(image) ? image : [image]).map((each) => resolve(each, base));
  return [source, hasFolder(source) ? source : base, ...images].filter((each) => typeof each === 'string');
}

/** A known extension decides, as that is what the types go by. Otherwise the content does. */
function formatOf({ bytes, label }: LoadedFile): FormatName {
  const kind = sniff(bytes);
  const name = fileName(label);
  if (kind === 'font' || /\.(woff2?|[ot]tf|fnt)$/i.test(name)) return 'font';
  if (/\.(tmx|tmj|ldtk)$/i.test(name)) return 'map';
  if (/\.(gif|apng)$/i.test(name)) return 'animation';
  if (/\.(png|jpe?g|webp|avif|svg|bmp|ico)$/i.test(name)) return 'image';
  if (kind === 'gif') return 'animation';
  return /text|html|empty/.test(kind) ? 'atlas' : 'image';
}
