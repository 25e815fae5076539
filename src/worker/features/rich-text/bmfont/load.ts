import { isCollection } from '../../../../shared/assets.js';
import { fail, type SpriteThreadError } from '../../../../shared/errors.js';
import { checkLimit } from '../../../../shared/limits.js';
import { LoadScope } from '../../../assets/load-scope.js';
import { readRegion } from '../../../assets/pages.js';
import { readBack } from '../../../assets/read-back.js';
import { absoluteUrl, resolve } from '../../../assets/urls.js';
import type { FontReader, FontSettings } from '../../fonts/font.js';
import { baseName, hasFolder, type LoadedFile, labelOf, loadFile } from '../../images/file.js';
import { decodeImage } from '../../images/image.js';
import { forgetTypefaces } from '../typeface.js';
import { BitmapFont } from './bitmap-font.js';
import { badFont, FontLimit } from './description.js';
import { changeFaces } from './families.js';
import { parseBitmapFont } from './parse.js';
import { decodePng, type Pixels } from './png.js';

export const readBitmapFont: FontReader = async (scope, file, settings) => {
  const { label } = file;
  const description = parseBitmapFont(file.bytes, label);
  // The font keeps the pixels alone, so the files and their textures go once those are read.
  const reading = new LoadScope(scope.host, scope.requests);
  scope.onRelease(() => reading.release());
  const pages = new Map<number, Pixels>();
  let area = 0;
  const reserve = (pixels: number) => {
    area += pixels;
    checkLimit(`The number of pixels in ${label}`, area, FontLimit.Pixels, 'Split it.');
  };
  const loads = Array.from(description.pages, async ([id, name]) => {
    const sources = sourcesOf(id, name, file, settings);
    pages.set(id, await readPage(reading, sources, description.packed, reserve, label));
  });
  await Promise.all(loads).finally(() => reading.release());

  for (const { id, x, y, width, height, page } of description.glyphs.values()) {
    const pixels = pages.get(page) as Pixels;
    if (width > 0 && (x + width > pixels.width || y + height > pixels.height))
      badFont(label, `puts char ${id} outside its ${pixels.width}×${pixels.height} image`);
  }
  const { family, weight = 'normal', style = 'normal' } = settings;
  const face = { family, font: new BitmapFont(description, pages), descriptors: { weight, style } };
  return (verb) => {
    changeFaces(verb, face);
    forgetTypefaces();
  };
};

/** Where a page may be, the likeliest first: fonts often name theirs by a path on the artist's disk. */
function sourcesOf(id: number, name: string, { url }: LoadedFile, { image, base }: FontSettings): unknown[] {
  const images = new Map(Object.entries(isCollection(image) ? image : [image]));
  const given = images.get(`${id}`) ?? images.get(name) ?? images.get(baseName(name));
  if (given) return [resolve(given, base)];
  const folder = hasFolder(url) ? url : base;
  const bare = baseName(name).replace(/[%#?:]/g, encodeURIComponent);
  const paths = name.startsWith('data:') ? [name] : [/^([a-z]:|file:|\\)/i.test(name) ? '' : name, bare];
  const urls = paths.flatMap((path) => absoluteUrl(path, folder) ?? []);
  // The font's query may be a version or a token. It is never told to another origin.
  const own = hasFolder(url) ? new URL(url) : null;
  const withQuery = (each: string) =>
    each.startsWith(`${own?.origin}/`) && !/[?#]/.test(each) ? each + own?.search : each;
  return [...new Set(urls.flatMap((each) => [withQuery(each), each]))];
}

async function readPage(
  scope: LoadScope,
  sources: unknown[],
  isPacked: boolean,
  reserve: (pixels: number) => void,
  font: string,
): Promise<Pixels> {
  let first: SpriteThreadError | undefined;
  for (const source of sources) {
    const image = await decodeImage(scope, source).catch((error: SpriteThreadError) => {
      if (/limit-exceeded|aborted/.test(error.code)) throw error;
      first ??= error;
    });
    if (!image) continue;
    const { region } = image;
    reserve(region.width * region.height);
    // A canvas multiplies by alpha, which wipes out the other channels of a packed font.
    if (!isPacked && !readBack.falsified) return readRegion(region);
    if (source instanceof ImageData) return source;
    const isFile = typeof Object(source).width !== 'number';
    const pixels = isFile ? await decodePng((await loadFile(scope, source)).bytes) : null;
    const reason = isPacked ? 'its channels are packed' : "this browser's privacy settings hide other pixels";
    return (
      pixels ??
      fail(
        'unsupported',
        `${font} needs ${labelOf(source)} as a PNG file that is not interlaced, since ${reason}.`,
      )
    );
  }
  const { code = 'bad-font', message = 'it names none.' } = first ?? {};
  fail(code, `${font} lacks an image: ${message} Pass the right one as { image }.`, first);
}
