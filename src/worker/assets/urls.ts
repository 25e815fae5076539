import { invalid } from '../../shared/errors.js';

/** Makes a URL absolute, and passes any other source through. */
export function resolve<Source>(source: Source | string | URL, base: string): Source | string {
  if (typeof source !== 'string' && !(source instanceof URL)) return source;
  try {
    if (source) return new URL(source, base || undefined).href;
  } catch {}
  return invalid('A source', 'a valid URL', source);
}
