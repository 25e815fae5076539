import { Kind } from '../../shared/input.js';
import type { Layout } from '../layout/layout.js';
import type { Listen } from './index.js';
import type { Outbox } from './outbox.js';

const SCROLLING_KEYS = /^( |Arrow.*|Page.*|Home|End)$/;

export function forwardKeys(
  listen: Listen,
  outbox: Outbox,
  layout: Layout,
  captured?: readonly string[] | boolean,
): void {
  const held = new Map<string, KeyboardEvent>();
  const releaseAll = (): void => {
    for (const { key, code } of held.values())
      outbox.post(Kind.Key, 'keyup', new KeyboardEvent('keyup', { key, code }));
    held.clear();
  };

  listen(window, 'keydown', (event) => {
    const { key, code } = event;
    // The event's own target would be the host of a field in a shadow tree.
    if (!key || (event.composedPath()[0] as Element).matches?.('input,textarea,select,:read-write')) return;
    const isCaptured =
      captured === true
        ? SCROLLING_KEYS.test(key)
        : captured && [key, code].some((name) => captured.includes(name));
    if (isCaptured && !layout.view.hidden && !event.ctrlKey && !event.metaKey && !event.altKey)
      event.preventDefault();
    held.set(code || key, event);
    outbox.post(Kind.Key, 'keydown', event);
  });
  listen(window, 'keyup', (event) => {
    if (held.delete(event.code || event.key)) outbox.post(Kind.Key, 'keyup', event);
    // macOS tells of no key that is released while Command is down.
    if (event.key === 'Meta') releaseAll();
  });
  listen(window, 'blur', (event) => event.target === window && releaseAll());
}
