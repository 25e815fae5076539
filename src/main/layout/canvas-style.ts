import type { StageOptions } from '../stage/options.js';
import { spansOf } from './canvas-box.js';

/** Sizes the canvas by CSS alone, and describes it to assistive technology. Returns how to undo that. */
export function styleCanvas(
  canvas: HTMLCanvasElement,
  inContainer: boolean,
  options: StageOptions & { label: string },
): () => void {
  const { width, height, fit, label } = options;
  const { style } = canvas;
  const found = [style.cssText, canvas.role, canvas.ariaLabel] as const;
  const naturalWidth = width ?? canvas.width;
  const naturalHeight = height ?? canvas.height;
  const scales = fit && fit !== 'none';

  // Left alone, a canvas takes its size from its pixels, which follow its size: it would grow without end.
  style.contain = 'size';
  style.containIntrinsicSize = `${naturalWidth}px ${naturalHeight}px`;
  if (inContainer && !(width && height)) {
    // As for an iframe. A transferred canvas's attributes follow its pixels, and would imply a ratio.
    style.aspectRatio = 'auto';
  } else if (!/^\d/.test(getComputedStyle(canvas).aspectRatio)) {
    style.aspectRatio = `${naturalWidth}/${naturalHeight}`;
  }
  // A scene that has a size and no `fit` is fitted as the page's CSS says.
  if (fit || !(width && height)) style.objectFit = scales && width && height ? fit : 'fill';
  if (inContainer) style.display = 'block';
  if (inContainer && scales) style.maxHeight = 'inherit';
  for (const side of ['width', 'height'] as const) {
    if (options[side] && (inContainer ? !scales : fit === 'none')) style[side] = `${options[side]}px`;
    else if (inContainer) style[side] = '100%';
  }

  canvas.role ??= 'img';
  canvas.ariaLabel = label;
  return () => {
    [style.cssText, canvas.role, canvas.ariaLabel] = found;
  };
}

/** A height of 100% means nothing in a container that gets its own from `min-height` or from flexing. */
export function fillHeight(canvas: HTMLCanvasElement, container: HTMLElement): void {
  const place = (float: string, height: string, marginBottom: string): unknown =>
    Object.assign(canvas.style, { float, height, marginBottom });
  place('', '100%', '');
  const [, [height]] = spansOf(container);
  const outerHeight = container.offsetHeight;
  if (!outerHeight || Math.abs(height - canvas.offsetHeight) < 1) return;
  // It floats and takes no room, or it would keep the container from shrinking again.
  place('left', `${height}px`, `${-height}px`);
  // Unless it was the canvas that held the container open.
  if (container.offsetHeight < outerHeight) place('', '100%', '');
}
