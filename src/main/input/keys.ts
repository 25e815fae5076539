import { Kind } from '../../shared/input.js';
import { steers } from './claims.js';
import { scrolls, scrollsPane, takesText, worksControl } from './focus.js';
import type { Forwarding } from './index.js';

export function forwardKeys(
  { window, signal, listen, layout, outbox }: Forwarding,
  captured?: readonly string[] | boolean,
): void {
  const held = new Map<string, KeyboardEvent>();
  /** While nothing has the focus, keys scroll the pane that was last pressed in. */
  let lastPressed: WeakRef<Element> | undefined;

  const releaseAll = (): void => {
    for (const { key, code } of held.values())
      outbox.post(Kind.Key, 'keyup', new KeyboardEvent('keyup', { key, code }));
    held.clear();
  };

  const captures = ({ key, code, ctrlKey, metaKey, altKey }: KeyboardEvent, target: Element): boolean => {
    const isNamed =
      captured === true ? scrolls(key) : captured && [key, code].some((name) => captured.includes(name));
    if (!isNamed || layout.view.hidden || ctrlKey || metaKey || altKey) return false;
    const isFocused = target !== window.document.body;
    if (isFocused && worksControl(key, target, layout.canvas)) return false;
    return !scrollsPane(key, (!isFocused && lastPressed?.deref()) || target, layout.canvas);
  };

  listen(window, 'keydown', (event) => {
    const { key, code } = event;
    const target = elementOf(event);
    if (!key || (target && takesText(target))) return;
    if (captures(event, target ?? window.document.body)) event.preventDefault();
    held.set(code || key, event);
    outbox.post(Kind.Key, 'keydown', event, { steers: steers(event, layout.canvas) });
  });
  listen(window, 'keyup', (event) => {
    if (held.delete(event.code || event.key)) outbox.post(Kind.Key, 'keyup', event);
    // macOS tells of no key that is released while Command is down.
    if (event.key === 'Meta') releaseAll();
  });
  listen(window, 'blur', (event) => event.target === window && releaseAll());
  if (captured) {
    listen(window, 'pointerdown', (event) => {
      const target = elementOf(event);
      lastPressed = target && new WeakRef(target);
    });
  }
  signal.addEventListener('abort', releaseAll);
}

/** The event's own target would be the host of an element in a shadow tree. A script may aim at no element at all. */
function elementOf(event: Event): Element | undefined {
  const [target] = event.composedPath();
  return 'matches' in target ? (target as Element) : undefined;
}
