import { AssetLimit } from '../../../shared/asset-limits.js';
import { fail, type SpriteThreadError } from '../../../shared/errors.js';
import { checkLimit } from '../../../shared/limits.js';
import { warnOnce } from '../../../shared/warnings.js';
import type { LoadScope } from '../../assets/load-scope.js';
import type { Region } from '../../assets/texture.js';
import { absoluteUrl, resolve } from '../../assets/urls.js';
import { baseName, fileName, hasFolder, labelOf, loadFile } from '../images/file.js';
import { decodeImage } from '../images/image.js';
import { parseSheet } from './formats/detect.js';
import { checkFrameCount, type Sheet, type SheetPage } from './formats/sheet.js';

/** Where an atlas file was found, and so where the files that it names may be. */
interface Place {
  label: string;
  /** What its paths are relative to; null if nothing is to be fetched for it. */
  base: string | null;
  /** The query of its own URL, such as a version or a token. */
  query: string;
}

interface FoundPage extends SheetPage, Place {
  /** The name of the file that lists it, if that was fetched and has no other page. */
  ownName: string | undefined;
  /** What the user gave in place of its image. */
  given: unknown;
}

interface Surroundings {
  /** What replaces the files that the atlas names. */
  images: Map<string, unknown>;
  pageUrl: string;
  strict: boolean;
}

export interface FoundSheet extends Sheet {
  pages: FoundPage[];
}

/** Reads an atlas file and, once each, the files that it says belong to it. */
export async function readSheets(
  scope: LoadScope,
  source: unknown,
  { images, pageUrl, strict }: Surroundings,
): Promise<FoundSheet> {
  const caseless = new Map([...images].map(([name, image]) => [name.toLowerCase(), image]));
  const givenFor = (name: string) =>
    images.get(name) ?? images.get(baseName(name)) ?? caseless.get(baseName(name).toLowerCase());
  const withoutQuery = (source: unknown) => (typeof source === 'string' ? source.split(/[?#]/)[0] : source);
  /** For each file, the sources to try. */
  const files = new Map([[withoutQuery(source), [source]]]);
  const all: FoundSheet = { pages: [], lists: [] };
  let frames = 0;
  for (const sources of files.values()) {
    const { bytes, label, url } = await firstThatLoads(sources, (each) => loadFile(scope, each)).catch(
      (error) => {
        if (sources[0] === source) throw error;
        fail(error.code, `${labelOf(source)} lacks a part: ${error.message}`, error);
      },
    );
    const located = hasFolder(url);
    const place = {
      label,
      base: located ? url : strict ? null : pageUrl,
      query: located ? queryOf(url, label) : '',
    };
    const { pages, tags, lists = [], related = [] } = parseSheet(bytes, label);
    // Links are circular, and a first file given as an object comes round again under its name.
    if (pages[0].image && all.pages.some((page) => page.image === pages[0].image)) continue;
    checkLimit(
      `The number of pages in ${label}`,
      all.pages.length + pages.length,
      AssetLimit.Pages,
      'Split it.',
    );
    const ownName = located && pages.length === 1 ? fileName(url) : undefined;
    for (const page of pages) {
      frames += page.cells.length;
      all.pages.push({ ...page, ...place, ownName, given: givenFor(page.image) });
    }
    checkFrameCount(label, frames);
    all.tags ??= tags;
    all.lists = all.lists?.concat(lists);
    for (const name of related) {
      const given = givenFor(name);
      // The link back to the first file, which need not be given twice.
      if (!given && place.base === null && baseName(name) === labelOf(source)) continue;
      const links = given ? [given] : urlsFor(name, place);
      if (!files.has(withoutQuery(links[0]))) files.set(withoutQuery(links[0]), links);
    }
    checkLimit(`The number of pages in ${label}`, files.size, AssetLimit.Pages, 'Split it.');
  }
  return all;
}

/** That of the URL which answered or, after a redirect within one origin, of the URL which was asked. */
function queryOf(answered: string, asked: string): string {
  const [last, first] = [answered, asked].map((url) => new URL(url));
  return last.search || (last.origin === first.origin ? first.search : '');
}

/** Where a file that an atlas names may be. The atlas's query is tried first, but never told to another origin. */
function urlsFor(path: string, { label, base, query }: Place): string[] {
  if (path.startsWith('data:')) return [resolve(path, '')];
  if (base === null)
    fail('load-failed', `${label} needs ${baseName(path)}, which is not among the given files.`);
  const url = new URL(resolve(path, base));
  const plain = url.href;
  if (!query || url.search || url.origin !== new URL(base).origin) return [plain];
  url.search = query;
  return [url.href, plain];
}

/** Rejects with the first failure, as that is of the likeliest source. */
async function firstThatLoads<Result>(
  sources: Iterable<unknown>,
  load: (source: unknown) => Promise<Result>,
): Promise<Result> {
  let first: SpriteThreadError | undefined;
  for (const source of sources) {
    try {
      return await load(source);
    } catch (error) {
      first ??= error as SpriteThreadError;
      if (/limit-exceeded|aborted/.test((error as SpriteThreadError).code)) break;
    }
  }
  throw first;
}

/**
 * Loads a page's image. Sheets often name it wrongly, by a path on the artist's disk or a name it once had,
 * so a file beside the atlas with that name, or with the atlas's own, is tried next.
 */
export async function findImage(scope: LoadScope, page: FoundPage, given = page.given): Promise<Region> {
  const { image, label, base, ownName, premultiplied } = page;
  const renamed = ownName && `./${ownName.replace(/\.\w+$/, '')}${/\.\w+$/.exec(image)?.[0] ?? '.png'}`;
  const bare = baseName(image).replace(/[%#?:]/g, encodeURIComponent);
  const isPath = !/^([a-z]:|file:|\\)/i.test(image) && absoluteUrl(image, base ?? 'file:///');
  const paths = image.startsWith('data:') ? [image] : [isPath && image, bare, renamed];
  const sources = new Set(given ? [given] : paths.flatMap((path) => (path ? urlsFor(path, page) : [])));
  try {
    return (await firstThatLoads(sources, (source) => decodeImage(scope, source, premultiplied))).region;
  } catch (error) {
    const { code = 'bad-atlas', message = 'it names none.' } = (error ?? {}) as Partial<SpriteThreadError>;
    fail(
      code,
      `${label} lacks an image: ${message}${given ? '' : ' Pass the right one as { image }.'}`,
      error,
    );
  }
}

/** An image that was only padded still gives the right frames, so by default this is no error. */
export function checkPageSize(
  { label, image, size }: FoundPage,
  { width, height }: Region,
  strict: boolean,
): void {
  if (!size || (size[0] === width && size[1] === height)) return;
  const name = image.startsWith('data:') || !image ? 'its image' : baseName(image);
  const message = `${label} says that ${name} is ${size.join('×')}, but the image is ${width}×${height}. Check that they belong together.`;
  if (strict) fail('bad-atlas', message);
  warnOnce(message);
}
