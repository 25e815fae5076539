import { AssetLimit } from '../../../shared/asset-limits.js';
import { fail, type SpriteThreadError } from '../../../shared/errors.js';
import { checkLimit } from '../../../shared/limits.js';
import type { LoadScope } from '../../assets/load-scope.js';
import type { Region } from '../../assets/texture.js';
import { resolve } from '../../assets/urls.js';
import { baseName, fileName, labelOf, loadFile } from '../images/file.js';
import { decodeImage } from '../images/image.js';
import { parseSheet } from './formats/detect.js';
import { checkFrameCount, type Sheet, type SheetPage } from './formats/sheet.js';

interface FoundPage extends SheetPage {
  /** The file that lists the page, and what its paths are relative to. */
  label: string;
  base: string;
  /** The name of that file, if it was fetched and has no other page. */
  ownName: string | undefined;
  /** What the user gave in place of its image. */
  given: unknown;
}

export interface FoundSheet extends Sheet {
  pages: FoundPage[];
}

/** Reads an atlas file and, once each, the files that it says belong to it. */
export async function readSheets(
  scope: LoadScope,
  source: unknown,
  given: Map<string, unknown>,
  pageUrl: string,
): Promise<FoundSheet> {
  const givenFor = (name: string) => given.get(name) ?? given.get(baseName(name));
  const withoutQuery = (source: unknown) => (typeof source === 'string' ? source.split(/[?#]/)[0] : source);
  const sources = new Map([[withoutQuery(source), source]]);
  const all: FoundSheet = { pages: [], lists: [] };
  let frames = 0;
  for (const next of sources.values()) {
    const { bytes, label, url } = await loadFile(scope, next).catch((error) => {
      if (next === source) throw error;
      fail(error.code, `${labelOf(source)} lacks a part: ${error.message}`, error);
    });
    // A blob: or data: URL has no folder.
    const located = url && !/^(blob|data):/.test(url);
    const base = located ? url : pageUrl;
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
      all.pages.push({ ...page, label, base, ownName, given: givenFor(page.image) });
    }
    checkFrameCount(label, frames);
    all.tags ??= tags;
    all.lists = all.lists?.concat(lists);
    for (const name of related) {
      const link = givenFor(name) ?? resolve(name, base);
      if (!sources.has(withoutQuery(link))) sources.set(withoutQuery(link), link);
    }
    checkLimit(`The number of pages in ${label}`, sources.size, AssetLimit.Pages, 'Split it.');
  }
  return all;
}

/**
 * Loads a page's image. Sheets often name it wrongly, by a path on the artist's disk or a name it once had,
 * so a file beside the atlas with that name, or with the atlas's own, is tried next.
 */
export async function findImage(scope: LoadScope, page: FoundPage, given = page.given): Promise<Region> {
  const { image, label, base, ownName, premultiplied } = page;
  const renamed = ownName && `./${ownName.replace(/\.\w+$/, '')}${/\.\w+$/.exec(image)?.[0] ?? '.png'}`;
  const bare = baseName(image).replace(/[%#?:]/g, encodeURIComponent);
  const onDisk = /^([a-z]:|file:|\\)/i.test(image);
  const candidates = given ? [given] : new Set([!onDisk && image, bare, renamed]);
  let first: SpriteThreadError | undefined;
  for (const candidate of candidates) {
    try {
      if (candidate) return (await decodeImage(scope, resolve(candidate, base), premultiplied)).region;
    } catch (error) {
      first ??= error as SpriteThreadError;
      if (given || first.code === 'limit-exceeded') break;
    }
  }
  const remedy = given ? '' : ' Pass the right one as { image }.';
  fail(
    first?.code ?? 'bad-atlas',
    `${label} lacks an image: ${first?.message ?? 'it names none.'}${remedy}`,
    first,
  );
}
