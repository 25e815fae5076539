import type { Session } from '../../host/session.js';
import type { Feature } from '../../registry/feature.js';
import { loadImage } from './image.js';
import { Loader } from './loader.js';
import type { Atlas } from './public.js';

const loaders = new WeakMap<Session, Loader>();

export function loaderOf(session: Session): Loader {
  if (!loaders.has(session)) {
    const loader = new Loader(session.assets, session.baseUrl, session);
    loaders.set(session, loader);
    session.resources.push(loader);
  }
  return loaders.get(session) as Loader;
}

/** An atlas crosses as its data. */
const toWire = (asset: object): object => (asset as Atlas).data ?? asset;

/** Loading and unloading, and still images. */
export const imagesFeature: Feature = {
  formats: { image: loadImage },
  commands: {
    load: async ({ session, signal }, format, source, settings) =>
      toWire(await loaderOf(session).load(format, source, { ...settings, signal })),
    async loadMany({ session, signal, progress }, entries, settings) {
      const assets = await loaderOf(session).loadMany(Object.fromEntries(entries), {
        ...settings,
        signal,
        onProgress: progress,
      });
      return entries.map(([key]) => toWire(assets[key]));
    },
    unload: ({ session }, ids) => loaderOf(session).unload(ids.map(($asset) => ({ $asset }))),
  },
};
