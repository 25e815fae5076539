import { AssetLimit } from '../../../shared/asset-limits.js';
import { fail, invalid, SpriteThreadError } from '../../../shared/errors.js';
import { joinBytes } from '../../../shared/join-bytes.js';
import { checkLimit } from '../../../shared/limits.js';
import type { LoadScope } from '../../assets/load-scope.js';
import { readDataUrl } from './formats/data-url.js';

export interface LoadedFile {
  /** What messages call it. */
  readonly label: string;
  /** Where it came from after redirects, if it was fetched. */
  readonly url: string | undefined;
  readonly bytes: Uint8Array<ArrayBuffer>;
}

export function labelOf(source: unknown): string {
  if (typeof source !== 'string') return (source as File | undefined)?.name ?? 'the given source';
  return source.startsWith('data:') ? `${source.slice(0, 40)}…` : source;
}

/** Whether it is an absolute URL that paths can be relative to. */
export function hasFolder(source: unknown): source is string {
  return typeof source === 'string' && !/^(blob|data):/.test(source);
}

/** The last part of a path, with either kind of slash. */
export function baseName(path: string): string {
  return path.split(/[/\\]/).pop() as string;
}

/** The file name in a URL, still percent-encoded. */
export function fileName(url: string): string {
  return baseName(url.split(/[?#]/)[0]);
}

/** Fetches an absolute URL, or reads a Blob or buffer. The bytes are kept while anything is made of them. */
export function loadFile(scope: LoadScope, source: unknown): Promise<LoadedFile> {
  return scope.share('file', source, async (scope) => {
    const label = labelOf(source);
    const checkSize = (size: number) =>
      checkLimit(`The size in bytes of ${label}`, size, AssetLimit.FileBytes, 'Make it smaller.');
    const isUrl = typeof source === 'string';
    if (!(isUrl || source instanceof Blob || source instanceof ArrayBuffer || ArrayBuffer.isView(source))) {
      invalid('A source', 'a URL, a Blob or an image', source);
    }
    if (isUrl && source.startsWith('data:')) {
      const bytes =
        readDataUrl(source) ?? fail('load-failed', `${label} is not a valid data: URL. Check its encoding.`);
      checkSize(bytes.length);
      return { label, url: undefined, bytes };
    }
    const download = new AbortController();
    scope.onRelease(() => download.abort());
    try {
      if (!isUrl) {
        const blob = source instanceof Blob ? source : new Blob([source as ArrayBuffer]);
        checkSize(blob.size);
        return { label, url: undefined, bytes: new Uint8Array(await blob.arrayBuffer()) };
      }
      const bytes = scope.host.readFile?.(source);
      if (bytes) {
        checkSize(bytes.length);
        return { label, url: source, bytes };
      }
      const response = await scope.requests.fetch(source, download.signal);
      if (!response.ok) {
        const isRefusal = response.status === 401 || response.status === 403;
        const remedy = isRefusal ? 'Check the URL, or pass credentials or headers.' : 'Check the URL.';
        fail('load-failed', `${label} answered HTTP ${response.status}. ${remedy}`);
      }
      checkSize(Number(response.headers.get('content-length')));
      // A server need not tell the size, so count as well.
      const chunks: Uint8Array[] = [];
      let size = 0;
      for (const reader = response.body?.getReader(); ; ) {
        const chunk = (await reader?.read())?.value;
        if (!chunk) break;
        size += chunk.length;
        checkSize(size);
        chunks.push(chunk);
      }
      return { label, url: response.url, bytes: joinBytes(chunks) };
    } catch (error) {
      if (error instanceof SpriteThreadError) throw error;
      fail(
        'load-failed',
        `${label} could not be read. Check the URL, the network, CORS headers and the page's connect-src.`,
        error,
      );
    }
  });
}
