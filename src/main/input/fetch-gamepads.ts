import { fetchModule } from '../launch/fetch-module.js';
import type { Layout } from '../layout/layout.js';
import type { Link } from '../transport/link.js';

/** Forwards gamepads from when the code for that has come. Returns how to stop. */
export function fetchGamepads(link: Link, { owner }: Layout): () => void {
  const forwarding = new AbortController();
  fetchGamepadCode().then(
    ({ forwardGamepads }) => forwardGamepads(link, owner, forwarding.signal),
    (error) => link.raiseUnlessGone(error),
  );
  return () => forwarding.abort();
}

/** @internal */
export function fetchGamepadCode(): Promise<typeof import('./gamepads.js')> {
  return fetchModule('The code for gamepads', () => import('./gamepads.js'));
}
