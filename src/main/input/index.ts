import { Kind } from '../../shared/input.js';
import type { Layout } from '../layout/layout.js';
import type { StageOptions } from '../stage/options.js';
import type { Link } from '../transport/link.js';
import { forwardKeys } from './keys.js';
import { Outbox } from './outbox.js';
import { forwardPointers } from './pointers.js';

/** Adds a DOM listener that lasts as long as the stage. */
export type Listen = <Type extends keyof WindowEventMap>(
  target: EventTarget,
  type: Type,
  listener: (event: WindowEventMap[Type]) => unknown,
  passive?: boolean,
) => void;

/** Forwards the input that the worker wants. Returns how to stop. */
export function forwardInput(link: Link, layout: Layout, { overlay, capture }: StageOptions): () => void {
  const { canvas } = layout;
  const { style } = canvas;
  const { cursor, touchAction, pointerEvents } = style;
  const outbox = new Outbox(link, layout);
  const listen: Listen = (target, type, listener, passive = false) =>
    target.addEventListener(type, listener as EventListener, { signal: link.ended, capture: true, passive });

  const setBounds = forwardPointers(listen, outbox, layout, overlay, capture?.touch);
  forwardKeys(listen, outbox, layout, capture?.keys);
  const onWheel = (event: WheelEvent): void => {
    if (capture?.wheel) event.preventDefault();
    outbox.post(Kind.Wheel, 'wheel', event);
  };
  listen(canvas, 'wheel', onWheel, !capture?.wheel);
  if (capture?.touch) style.touchAction = 'none';

  // A box that is there only to hold an overlay would stop the clicks that the canvas lets through.
  const box = canvas.parentElement;
  const holder =
    overlay && box !== document.body && box?.childElementCount === 1 && !box.textContent.trim() && box.style;
  const holderEvents = holder ? holder.pointerEvents : '';
  if (holder) holder.pointerEvents = 'none';

  link.subscribe('watchInput', [], {
    onProgress(state) {
      outbox.update(state);
      style.cursor = state.cursor || cursor;
    },
  });
  if (overlay) link.subscribe('watchBounds', [], { onProgress: setBounds });
  return () => {
    Object.assign(style, { cursor, touchAction, pointerEvents });
    if (holder) holder.pointerEvents = holderEvents;
  };
}
