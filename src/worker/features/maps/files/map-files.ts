import { isCollection } from '../../../../shared/assets.js';
import { fail, invalid, type SpriteThreadError } from '../../../../shared/errors.js';
import { checkLimit } from '../../../../shared/limits.js';
import type { LoadScope } from '../../../assets/load-scope.js';
import { absoluteUrl, resolve } from '../../../assets/urls.js';
import { baseName, hasFolder, labelOf, loadFile } from '../../images/file.js';
import { explain, sniff } from '../../images/formats/sniff.js';
import { decodeText } from '../../images/formats/text.js';
import { MapLimit } from '../limits.js';
import { badMap } from './fields.js';

/** A map, or a text file that one names. */
export interface MapFile {
  readonly label: string;
  readonly text: string;
  /** What its paths are relative to. For a file that was given, it is a made-up URL with that file's path. */
  readonly base: string;
}

const GIVEN = 'file://given/';

/** Editors write paths, in which these characters have no meaning of their own. */
const pathAsUrl = (path: string): string =>
  /^(https?|data):/i.test(path) ? path : path.replaceAll('\\', '/').replace(/[%#?]/g, encodeURIComponent);

/** From the file's name back, without case or escapes, which differ between systems. */
const stepsOf = (url: string): string[] =>
  new URL(url).pathname
    .replace(/(%[\da-f]{2})+/gi, (escapes) => new URLSearchParams(`_=${escapes}`).get('_') as string)
    .normalize()
    .toLowerCase()
    .split('/')
    .reverse();

/** Finds what a map names: among the files that were given, or else beside the file that names it. */
export class MapFiles {
  readonly #pageUrl: string;
  /** By name. Null if none were given. */
  readonly #given: Map<string, { steps: string[]; source: unknown }[]> | null = null;
  readonly #urls = new Map<unknown, string>();
  #count = 0;

  constructor(
    readonly scope: LoadScope,
    given: unknown,
    pageUrl: string,
  ) {
    this.#pageUrl = pageUrl;
    if (given === undefined) return;
    if (!isCollection(given)) invalid('files', 'a list of Files, or a record of sources', given);
    this.#given = new Map();
    for (const [key, each] of Object.entries(given)) {
      const source = resolve(each, pageUrl);
      const { webkitRelativePath, name } = Object(source) as Partial<File>;
      const ownPath = typeof source === 'string' ? undefined : webkitRelativePath || name;
      // A list has come from the page as a record.
      const path = /^\d+$/.test(key) ? (ownPath ?? invalid('A file in a list', 'a File', each)) : key;
      const url = absoluteUrl(`./${pathAsUrl(path)}`, GIVEN) as string;
      const steps = stepsOf(url);
      this.#given.set(steps[0], [...(this.#given.get(steps[0]) ?? []), { steps, source }]);
      this.#urls.set(source, url);
    }
  }

  /** Its bytes are not kept, since they may outweigh the map. */
  async open(source: unknown): Promise<MapFile> {
    const { bytes, label, url } = await this.scope.briefly((scope) => loadFile(scope, source));
    checkLimit(`The size in bytes of ${label}`, bytes.length, MapLimit.FileBytes, 'Split it.');
    const kind = sniff(bytes);
    if (kind !== 'text') badMap(label, `is ${explain(kind)}`);
    const unfetched = this.#given ? (this.#urls.get(source) ?? GIVEN) : this.#pageUrl;
    return { label, text: decodeText(bytes).trim(), base: hasFolder(url) ? url : unfetched };
  }

  /** The same for any two ways to name one file. */
  keyOf(path: string, from: MapFile): string {
    return absoluteUrl(pathAsUrl(path), from.base) ?? path;
  }

  /** Loads what `from` names as its `role`, such as "tileset". */
  async find<Result>(
    path: string,
    from: MapFile,
    role: string,
    load: (source: unknown) => Promise<Result>,
  ): Promise<Result> {
    checkLimit(`The number of files that ${from.label} needs`, ++this.#count, MapLimit.Files, 'Use fewer.');
    let first: SpriteThreadError | undefined;
    for (const source of this.#sourcesFor(path, from)) {
      try {
        return await load(source);
      } catch (error) {
        first ??= error as SpriteThreadError;
        if (/limit-exceeded|aborted/.test((error as SpriteThreadError).code)) throw error;
      }
    }
    const reason = first?.message ?? 'It is not among the given files.';
    fail(first?.code ?? 'load-failed', `${from.label} lacks its ${role} ${labelOf(path)}. ${reason}`, first);
  }

  /** The likeliest first. A path on its author's disk may be wrong here, so the bare name is tried too. */
  #sourcesFor(path: string, { base }: MapFile): Set<unknown> {
    if (path.startsWith('data:')) return new Set([path]);
    const isOnDisk = /^([a-z]:[\\/]|file:|\\\\)/i.test(path);
    const urls = [...(isOnDisk ? [] : [pathAsUrl(path)]), `./${pathAsUrl(baseName(path))}`].flatMap(
      (each) => absoluteUrl(each, base) ?? [],
    );
    const given = urls.length > 0 && this.#nearestGiven(stepsOf(urls[0]));
    if (given) return new Set([given]);
    if (base.startsWith(GIVEN)) return new Set();
    // A version or a token in the map's URL is tried first, but never told to another origin.
    const { search, origin } = new URL(base);
    const takesQuery = (url: string): boolean =>
      search !== '' && base !== this.#pageUrl && !url.includes('?') && new URL(url).origin === origin;
    return new Set(urls.flatMap((url) => (takesQuery(url) ? [url + search, url] : [url])));
  }

  /** Of those with the right name, the one whose folders agree for longest. */
  #nearestGiven(wanted: string[]): unknown {
    let nearest: unknown;
    let most = 0;
    for (const { steps, source } of this.#given?.get(wanted[0]) ?? []) {
      let agreed = 1;
      while (agreed < steps.length && steps[agreed] === wanted[agreed]) agreed++;
      if (agreed > most) [nearest, most] = [source, agreed];
    }
    return nearest;
  }
}

export function parseJson({ text, label }: MapFile): unknown {
  try {
    return JSON.parse(text);
  } catch (error) {
    badMap(label, `is cut off or not valid JSON (${(error as Error).message})`, error);
  }
}
