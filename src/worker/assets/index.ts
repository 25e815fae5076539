import type { LoadOptions } from '../../shared/assets.js';
import { Atlas } from '../../shared/atlas.js';
import type { RequestContext } from './environment.js';
import { Loader } from './loader.js';

export { Loader };

const toWire = (asset: unknown) => (asset instanceof Atlas ? asset.data : asset);

/** A handler for a method whose last argument is its options. */
const forward =
  (method: 'loadImage' | 'loadAtlas' | 'loadGrid' | 'loadAnimation' | 'loadFont') =>
  async (loader: Loader, { signal }: RequestContext, options: LoadOptions, ...args: unknown[]) =>
    toWire(await Reflect.apply(loader[method], loader, [...args, { ...options, signal }]));

/** What the page can ask of a stage's loader. Each load's first argument is its options. */
export const assetRequests: Record<
  string,
  (loader: Loader, context: RequestContext, ...args: never[]) => unknown
> = {
  loadImage: forward('loadImage'),
  loadAtlas: forward('loadAtlas'),
  loadGrid: forward('loadGrid'),
  loadAnimation: forward('loadAnimation'),
  loadFont: forward('loadFont'),
  // These cross as lists, in which a key such as `__proto__` is safe.
  async load(loader, context, options: LoadOptions, entries: [string, string][]) {
    const assets = await loader.load(Object.fromEntries(entries), {
      ...options,
      signal: context.signal,
      onProgress: (progress) => context.progress(progress),
    });
    return entries.map(([key]) => toWire(assets[key]));
  },
  unload: (loader, _context, ids: string[]) => loader.unload(ids.map(($asset) => ({ $asset }))),
};
