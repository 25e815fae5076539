import { fail, invalid, SpriteThreadError } from '../../shared/errors.js';
import { fetchModule } from '../launch/fetch-module.js';

/** Tests for a class by name, so that an element from an iframe passes too. */
const is = (value: unknown, name: string) => ({}).toString.call(value).includes(name);

/**
 * A source in a form that can cross to the worker. Whatever can be drawn is copied into a bitmap, which is
 * added to `transfer`, so the user's own is neither detached nor read later than this call.
 */
export async function portable(source: unknown, transfer: Transferable[]): Promise<unknown> {
  if (typeof source === 'string' || is(source, ' URL]')) return String(source);
  if (is(source, 'ArrayBuffer') || ArrayBuffer.isView(source)) return new Blob([source as ArrayBuffer]);
  if (is(source, ' Blob') || is(source, ' File]')) return source;
  if (!['Image', 'Canvas', 'Video'].some((name) => is(source, name)))
    invalid('A source', 'a URL, a Blob or an image', source);
  const image = source as HTMLImageElement;
  const video = is(source, 'VideoElement') ? (source as HTMLVideoElement) : undefined;
  const url = image.currentSrc || image.src;
  // An SVG stays sharp only as markup, and a lazy image out of view would never load.
  if (
    /\.svg($|[?#])|^data:image\/svg/.test(url) ||
    (url && image.complete === false && image.loading === 'lazy')
  ) {
    return url;
  }
  try {
    if (image.decode) await image.decode();
    const bitmap = await (video ? frameOf(video) : createImageBitmap(image));
    // A tainted bitmap cannot be transferred. Finding out here spares the packet that it would travel in.
    const clean = structuredClone(bitmap, { transfer: [bitmap] });
    transfer.push(clean);
    return clean;
  } catch (error) {
    if (error instanceof SpriteThreadError) throw error;
    const problem = /Clone|Security/.test((error as Error).name)
      ? 'holds pixels from another origin. Load them with CORS (crossOrigin = "anonymous")'
      : video
        ? 'is a video with no frame to show. Check its source, and that it is allowed to preload'
        : 'is broken, empty or closed';
    fail('bad-image', `The image ${url?.slice(0, 200) || 'given'} ${problem}.`, error);
  }
}

async function frameOf(video: HTMLVideoElement): Promise<ImageBitmap> {
  const shown = !video.seeking && (await createImageBitmap(video).catch(() => null));
  return shown || (await fetchVideoCode()).comingFrameOf(video);
}

/** @internal */
export function fetchVideoCode(): Promise<typeof import('./video.js')> {
  return fetchModule('The reader of videos', () => import('./video.js'));
}
