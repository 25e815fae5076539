import { Kind } from '../../shared/input.js';
import { fetchMirror } from '../access/fetch-mirror.js';
import type { Layout } from '../layout/layout.js';
import type { StageOptions } from '../stage/options.js';
import type { Link } from '../transport/link.js';
import { claimGestures } from './claims.js';
import { fetchGamepads } from './fetch-gamepads.js';
import { forwardKeys } from './keys.js';
import { preventNativeDrags } from './native-drags.js';
import { Outbox } from './outbox.js';
import { Overlay } from './overlay.js';
import { forwardPointers } from './pointers.js';

/** What input is forwarded with, for as long as the canvas stays in one window. */
export interface Forwarding {
  readonly window: Window;
  /** Fires when the canvas leaves that window, or the stage ends. */
  readonly signal: AbortSignal;
  /** Adds a DOM listener that lasts until then. */
  listen<Type extends keyof WindowEventMap>(
    target: EventTarget,
    type: Type,
    listener: (event: WindowEventMap[Type]) => unknown,
    passive?: boolean,
  ): void;
  readonly layout: Layout;
  readonly outbox: Outbox;
}

/** Forwards the input that the worker wants. Returns how to stop. */
export function forwardInput(link: Link, layout: Layout, options: StageOptions): () => void {
  const { capture } = options;
  const { canvas } = layout;
  const { style } = canvas;
  const { cursor, touchAction } = style;
  const outbox = new Outbox(link, layout);
  const overlay = options.overlay ? new Overlay(layout, outbox) : undefined;
  if (capture?.touch) style.touchAction = 'none';

  const stopListening = layout.owner.follow((window, signal) => {
    const listen: Forwarding['listen'] = (target, type, listener, passive = false) =>
      target.addEventListener(type, listener as EventListener, { signal, capture: true, passive });
    const forwarding = { window, signal, listen, layout, outbox };
    forwardPointers(forwarding, overlay, options);
    forwardKeys(forwarding, capture?.keys);
    preventNativeDrags(forwarding);
    const onWheel = (event: WheelEvent): void => {
      if (capture?.wheel) event.preventDefault();
      outbox.post(Kind.Wheel, 'wheel', event);
    };
    listen(canvas, 'wheel', onWheel, !capture?.wheel);
    // The window may never give the refresh that a move waits for.
    signal.addEventListener('abort', () => outbox.send());
  });

  let claimed = 0;
  let giveBack: (() => void) | undefined;
  let stopGamepads: (() => void) | undefined;
  link.subscribe('watchInput', [], {
    onProgress(state) {
      outbox.update(state);
      if (state.kinds & Kind.Access) fetchMirror(link, layout);
      if (state.kinds & Kind.Gamepad) stopGamepads ??= fetchGamepads(link, layout);
      else {
        stopGamepads?.();
        stopGamepads = undefined;
      }
      style.cursor = state.cursor || cursor;
      if (claimed === (state.kinds & Kind.Claims)) return;
      claimed = state.kinds & Kind.Claims;
      giveBack?.();
      giveBack = claimGestures(canvas, claimed);
    },
  });
  if (overlay) link.subscribe('watchBounds', [], { onProgress: (bounds) => overlay.setBounds(bounds) });
  return () => {
    stopListening();
    stopGamepads?.();
    giveBack?.();
    overlay?.destroy();
    Object.assign(style, { cursor, touchAction });
  };
}
