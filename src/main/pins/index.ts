import { invalid } from '../../shared/errors.js';
import type { SpriteHandle } from '../handles/sprite-handle.js';
import { fetchModule } from '../launch/fetch-module.js';
import type { Layout } from '../layout/layout.js';
import type { Pin } from './pins.js';

/** Asks for the sprite's place at once, in order with other commands. Resolves when the code that uses it has come. */
export function startPin(
  layout: Layout,
  element: HTMLElement,
  { link, id }: SpriteHandle,
  signal: AbortSignal,
): Promise<void> {
  if (!element?.style || element.contains(layout.canvas))
    invalid('What to pin', 'an element that is not around the stage', element);
  const pin: Pin = { element, signal, anchor: null };
  const onProgress = (anchor: Pin['anchor']): void => {
    pin.anchor = anchor;
    pin.onMove?.();
  };
  link
    .begin('watchAnchor', [], { target: id, signal, onProgress })
    .catch((error) => link.raiseUnlessGone(error))
    .then(() => onProgress(null));
  return fetchPinCode().then(
    ({ keepPinned }) => keepPinned(layout, pin),
    (error) => link.raise(error),
  );
}

/** @internal */
export function fetchPinCode(): Promise<typeof import('./pins.js')> {
  return fetchModule('The code for pins', () => import('./pins.js'));
}
