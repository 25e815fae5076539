import { fail, invalid } from '../../shared/errors.js';

/** Tests for a class by name, so that an element from an iframe passes too. */
const is = (value: unknown, name: string) => ({}).toString.call(value).includes(name);

/**
 * A source in a form that can cross to the worker. Whatever can be drawn is copied into a bitmap, which is
 * added to `transfer`, so the user's own is neither detached nor read later than this call.
 */
export async function portable(source: unknown, transfer: Transferable[]): Promise<unknown> {
  if (typeof source === 'string' || source instanceof URL) return String(source);
  if (is(source, 'ArrayBuffer') || ArrayBuffer.isView(source)) return new Blob([source as ArrayBuffer]);
  if (is(source, ' Blob') || is(source, ' File]')) return source;
  if (!is(source, 'Image') && !is(source, 'Canvas')) invalid('A source', 'a URL, a Blob or an image', source);
  const image = source as HTMLImageElement;
  const url = image.currentSrc || image.src;
  // An SVG stays sharp only as markup, and a lazy image out of view would never load.
  if (/\.svg($|[?#])|^data:image\/svg/.test(url) || (url && !image.complete && image.loading === 'lazy')) {
    return url;
  }
  try {
    if (image.decode) await image.decode();
    const bitmap = await createImageBitmap(image);
    // A tainted bitmap cannot be transferred. Finding out here spares the packet that it would travel in.
    const clean = structuredClone(bitmap, { transfer: [bitmap] });
    transfer.push(clean);
    return clean;
  } catch (error) {
    const problem = /Clone|Security/.test((error as Error).name)
      ? 'holds pixels from another origin. Load them with CORS (crossOrigin = "anonymous")'
      : 'is broken, empty or closed';
    fail('bad-image', `The image ${url?.slice(0, 200) || 'given'} ${problem}.`, error);
  }
}
