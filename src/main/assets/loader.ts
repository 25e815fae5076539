import { abortable } from '../../shared/asset-abort.js';
import type { FormatName, LoadSettings } from '../../shared/assets.js';
import { isCollection, type LoadManyOptions } from '../../shared/assets.js';
import { Atlas, type AtlasData } from '../../shared/atlas.js';
import { deepCopy } from '../../shared/deep-copy.js';
import { invalid } from '../../shared/errors.js';
import { readLoadOptions } from '../../shared/load-options.js';
import type { Link } from '../transport/link.js';
import type { FileSource, Frame } from './public.js';
import { portable } from './source.js';

const fromWire = (asset: object) => ('animations' in asset ? new Atlas(asset as AtlasData<Frame>) : asset);

/** Has the worker fetch and decode a stage's assets. Relative URLs resolve against the page. */
export class Loader {
  readonly #link: Link;

  constructor(link: Link) {
    this.#link = link;
  }

  async load<Asset>(format: FormatName, source: unknown, options?: LoadSettings): Promise<Asset> {
    if (/atlas|map/.test(format) && isCollection(source)) source = jsonFile(format, source);
    const {
      signal,
      files,
      image = files,
      ...rest
    } = {
      ...readLoadOptions(format, options),
      base: this.#link.connection.baseUrl,
    };
    const transfer: Transferable[] = [];
    const images = isCollection(image) ? image : image ? [image] : [];
    const prepare = () => Promise.all([portable(source, transfer), portableEntries(images, transfer)]);
    const [sent, entries] = await abortable(prepare, signal, this.#link.ended);
    // A request that transfers is not checked for what cannot be cloned.
    const settings = {
      ...(deepCopy(rest, () => undefined, true) as object),
      ...(image ? { [files ? 'files' : 'image']: Object.fromEntries(entries) } : {}),
    };
    return fromWire(
      await this.#link.request('load', [format, sent, settings], { signal, transfer }),
    ) as Asset;
  }

  async loadMany(urls: Record<string, FileSource>, options?: LoadManyOptions): Promise<object> {
    if (!isCollection(urls)) invalid('What load takes', 'an object of URLs', urls);
    const { signal, onProgress, ...settings } = {
      ...readLoadOptions('many', options),
      base: this.#link.connection.baseUrl,
    };
    const entries = await portableEntries(urls, []);
    const assets = await this.#link.request('loadMany', [entries, settings], { signal, onProgress });
    return Object.fromEntries(entries.map(([key], at) => [key, fromWire(assets[at])]));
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
function jsonFile(format: FormatName, json: object): File {
  try {
    return new File([JSON.stringify(json)], `The ${format}`);
  } catch {
    invalid(format === 'map' ? 'A map' : 'An atlas', 'plain JSON data', json);
  }
}
