import { invalid } from '../../shared/errors.js';

/** Undefined if it is malformed. */
export function absoluteUrl(url: string | URL, base: string): string | undefined {
  try {
    return url ? new URL(url, base || undefined).href : undefined;
  } catch {
    return undefined;
  }
}

/** Makes a URL absolute, and passes any other source through. */
export function resolve<Source>(source: Source | string | URL, base: string): Source | string {
  if (typeof source !== 'string' && !(source instanceof URL)) return source;
  return absoluteUrl(source, base) ?? invalid('A source', 'a valid URL', source);
}
