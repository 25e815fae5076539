import { Kind } from '../../shared/input.js';
import type { Forwarding } from './index.js';

/** Keeps a press on the stage from dragging a selection or a link around the canvas, which would cancel it. */
export function preventNativeDrags({ window, listen, layout, outbox }: Forwarding): void {
  let pressed = false;
  let prevented = false;
  // The window hears of every press first.
  listen(window, 'pointerdown', () => (pressed = prevented = false));
  listen(layout.canvas, 'pointerdown', () => (pressed = true));
  listen(window, 'dragstart', (event) => {
    // An element that is meant to be dragged gives way only to sprites that are.
    const rival = (event.composedPath()[0] as HTMLElement).draggable ? Kind.Drag : Kind.Press;
    prevented = pressed && (outbox.kinds & rival) !== 0;
    if (prevented) event.preventDefault();
  });
  // The browser now takes the drag for a click, and would follow the link.
  listen(layout.canvas, 'click', (event) => prevented && event.preventDefault());
}
