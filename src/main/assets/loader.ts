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
import { type AssetAt, Atlas, type AtlasData } from '../../shared/atlas.js';
import { deepCopy } from '../../shared/deep-copy.js';
import { invalid } from '../../shared/errors.js';
import type { Requester, RequestOptions } from '../transport/requester.js';
import type { Animation, Asset, AtlasOptions, FileSource, Frame, ImageSource } from './public.js';
import { portable } from './source.js';

const fromWire = (asset: object) => ('animations' in asset ? new Atlas(asset as AtlasData<Frame>) : asset);

/** The asset methods of a stage. The worker fetches and decodes; relative URLs resolve against the page. */
export class Loader {
  readonly #requester: Requester;

  /** @internal */
  constructor(requester: Requester) {
    this.#requester = requester;
  }

  loadImage(source: ImageSource, options?: LoadOptions): Promise<Frame> {
    return this.#load('loadImage', source, options);
  }

  /** Takes a TexturePacker, Aseprite, Sparrow or libGDX file, or JSON that is already parsed. */
  async loadAtlas(source: FileSource | object, options?: AtlasOptions): Promise<Atlas<Frame>> {
    return this.#load('loadAtlas', isCollection(source) ? atlasFile(source) : source, options);
  }

  /** Cuts an image into frames named '0', '1', … row by row. */
  loadGrid(source: ImageSource, options: GridOptions): Promise<Atlas<Frame>> {
    return this.#load('loadGrid', source, options);
  }

  /** Takes an animated GIF, PNG or WebP. */
  loadAnimation(source: FileSource | HTMLImageElement, options?: LoadOptions): Promise<Animation & Loaded> {
    return this.#load('loadAnimation', (source as HTMLImageElement)?.src ?? source, options);
  }

  /** Makes a web font available to text sprites, which do not see the page's. */
  loadFont(family: string, source: FileSource, options?: FontOptions): Promise<Font> {
    return this.#load('loadFont', source, options, family);
  }

  /** Loads all or nothing. A GIF gives an animation, and a font takes its key as its family. */
  async load<const Urls extends Record<string, FileSource>>(
    urls: Urls,
    options?: LoadManyOptions,
  ): Promise<{ -readonly [Key in keyof Urls]: AssetAt<Urls[Key], Frame> }> {
    if (!isCollection(urls)) invalid('What load takes', 'an object of URLs', urls);
    checkOptions(options);
    const base = document.baseURI;
    const entries = await portableEntries(urls, []);
    const assets = await this.#requester.request<object[]>(
      'load',
      [{ base }, entries],
      options as RequestOptions,
    );
    return Object.fromEntries(entries.map(([key], at) => [key, fromWire(assets[at])])) as never;
  }

  /** Frees an asset, or a list or record of them. Sprites that still show it show nothing. */
  unload(asset: Asset | readonly Asset[] | Readonly<Record<string, Asset>>): Promise<void> {
    return this.#requester.request('unload', [assetIds(asset)]);
  }

  async #load<T>(method: string, source: unknown, options?: AtlasOptions, ...before: unknown[]): Promise<T> {
    const { signal, image, ...rest } = { ...options, base: document.baseURI };
    checkOptions(options);
    const transfer: Transferable[] = [];
    const images = isCollection(image) ? image : image ? [image] : [];
    const prepare = () => Promise.all([portable(source, transfer), portableEntries(images, transfer)]);
    const [sent, entries] = await abortable(prepare, signal, this.#requester.ended);
    // A request that transfers is not checked for what cannot be cloned.
    const [settings, ...names] = deepCopy([rest, ...before], () => undefined, true) as object[];
    const args = [{ ...settings, image: image && Object.fromEntries(entries) }, ...names, sent];
    return fromWire(await this.#requester.request(method, args, { signal, transfer } as RequestOptions)) as T;
  }
}

function portableEntries(sources: object, transfer: Transferable[]): Promise<[string, unknown][]> {
  return Promise.all(
    Object.entries(sources).map(
      async ([key, source]): Promise<[string, unknown]> => [key, await portable(source, transfer)],
    ),
  );
}

/** As text, an atlas crosses whole, whatever its frames are called. */
function atlasFile(atlas: object): File {
  try {
    return new File([JSON.stringify(atlas)], 'The atlas');
  } catch {
    invalid('An atlas', 'plain JSON data', atlas);
  }
}
