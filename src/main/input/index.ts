import type { Layout } from '../layout.js';
import type { Link } from '../link.js';
import type { StageOptions } from '../options.js';

/** Forwards the input that the worker wants. Returns how to stop. */
export function forwardInput(_link: Link, _layout: Layout, _options: StageOptions): () => void {
  return () => {};
}
