import { fetchModule } from '../launch/fetch-module.js';
import type { Layout } from '../layout/layout.js';
import type { Link } from '../transport/link.js';

/** Gives the stage its mirror, unless it has one. If the fetch fails, the next call tries again. */
export function fetchMirror(link: Link, layout: Layout): void {
  link.mirrored ??= fetchMirrorCode()
    .then(({ Mirror }) => link.closed || new Mirror(link, layout).ready)
    .catch((error) => {
      link.mirrored = undefined;
      link.raiseUnlessGone(error);
    });
}

/** @internal */
export function fetchMirrorCode(): Promise<typeof import('./mirror.js')> {
  return fetchModule('The accessibility mirror', () => import('./mirror.js'));
}
