import type { Point } from '../../shared/events.js';
import { checkPixels, Limit } from '../../shared/limits.js';
import type { View } from '../../shared/protocol.js';
import type { StageOptions } from '../stage/options.js';
import { fromContentCentre, type Span, spansOf } from './canvas-box.js';
import { fillHeight, styleCanvas } from './canvas-style.js';

/** The canvas on the page: its size, whether it is seen, and how the page's coordinates map onto it. */
export class Layout {
  readonly canvas: HTMLCanvasElement;
  view!: View;
  /** Called when `view` has been replaced. It is set once a worker has the canvas. */
  onChange: (() => void) | undefined;
  readonly #options: StageOptions;
  readonly #ending = new AbortController();
  readonly #lessMotion = matchMedia('(prefers-reduced-motion)');
  /** Of the canvas's content, in CSS pixels. While it has no box, the last known. */
  #size: number[];
  /** The same in device pixels, where the browser tells how it snapped them. */
  #snapped: ResizeObserverSize | undefined;
  /** Until the observer says otherwise, so that a page which blocks at once still animates. */
  #inView = true;

  constructor(element: HTMLElement, options: StageOptions) {
    const inContainer = element.localName !== 'canvas';
    const canvas = (
      inContainer ? element.appendChild(document.createElement('canvas')) : element
    ) as HTMLCanvasElement;
    const { width, height, fit } = options;
    this.canvas = canvas;
    this.#options = { ...options };
    this.#size = [width ?? (inContainer ? 0 : canvas.width), height ?? (inContainer ? 0 : canvas.height)];
    const restoreStyle = styleCanvas(canvas, inContainer, options);
    const followsHeight = inContainer && (!height || (fit && fit !== 'none'));

    const resizes = new ResizeObserver((entries) => {
      for (const entry of entries) {
        if (entry.target === canvas) this.#snapped = entry.devicePixelContentBoxSize?.[0];
        // This may resize the container, which the browser reports as an error if its observer does it.
        else requestAnimationFrame(() => fillHeight(canvas, element));
      }
      this.#update();
    });
    const crossings = new IntersectionObserver((entries) => {
      for (const entry of entries) this.#inView = entry.isIntersecting;
      this.#update();
    });
    this.#ending.signal.onabort = () => {
      resizes.disconnect();
      crossings.disconnect();
      if (inContainer) canvas.remove();
      // A spent canvas keeps its style, or it would jump to the size of its pixels.
      else if (!this.onChange) restoreStyle();
    };

    try {
      if (followsHeight) fillHeight(canvas, element);
      this.#update();
    } catch (error) {
      this.destroy();
      throw error;
    }
    if (followsHeight) resizes.observe(element);
    resizes.observe(canvas);
    crossings.observe(canvas);
    const { signal } = this.#ending;
    document.addEventListener('visibilitychange', this.#update, { signal });
    this.#lessMotion.addEventListener('change', this.#update, { signal });
    const watchRatio = (): void =>
      matchMedia(`(resolution:${devicePixelRatio}x)`).addEventListener(
        'change',
        () => {
          watchRatio();
          this.#update();
        },
        { signal, once: true },
      );
    watchRatio();
  }

  fromClient(clientX: number, clientY: number): Point {
    const spans = spansOf(this.canvas);
    const { x, y } = fromContentCentre(this.canvas, spans, clientX, clientY);
    const [width, height, scaleX, scaleY] = this.#fit(spans.map(contentOf));
    // Without a box there is no answer, and a NaN would only be refused further on.
    return Number.isFinite(x / scaleX + y / scaleY)
      ? { x: x / scaleX + width / 2, y: y / scaleY + height / 2 }
      : { x: 0, y: 0 };
  }

  /** Stops observing. Takes out a canvas that it made, and restores one that no worker got. */
  destroy(): void {
    this.#ending.abort();
  }

  /** The logical size in a canvas of this CSS size, and the CSS pixels in a logical one along each axis. */
  #fit([cssWidth, cssHeight]: number[]): number[] {
    const { width, height, fit } = this.#options;
    let scaleX = width ? cssWidth / width : height ? cssHeight / height : 1;
    let scaleY = height ? cssHeight / height : scaleX;
    if (fit === 'contain') scaleX = scaleY = Math.min(scaleX, scaleY);
    if (fit === 'cover') scaleX = scaleY = Math.max(scaleX, scaleY);
    scaleX ||= 1;
    scaleY ||= 1;
    return [width ?? cssWidth / scaleX, height ?? cssHeight / scaleY, scaleX, scaleY];
  }

  readonly #update = (): void => {
    const { canvas, view: old } = this;
    const { pixelRatio = devicePixelRatio, reducedMotion = 'auto' } = this.#options;
    const hasBox = canvas.getClientRects().length > 0;
    if (hasBox) this.#size = spansOf(canvas).map(contentOf);
    const [width, height, scaleX, scaleY] = this.#fit(this.#size);
    const across = snap(width * scaleX * pixelRatio, this.#snapped?.inlineSize);
    const down = snap(height * scaleY * pixelRatio, this.#snapped?.blockSize);
    if (!old) checkPixels('the canvas', across, down);
    // A running stage that outgrows the limits gets coarser instead.
    const coarser = Math.min(1, Limit.Side / Math.max(across, down), Math.sqrt(mostPixels() / across / down));
    const view: View = {
      width,
      height,
      pixelWidth: Math.floor(across * coarser),
      pixelHeight: Math.floor(down * coarser),
      hidden: document.hidden || !hasBox || !this.#inView || this.#size.includes(0),
      reducedMotion: reducedMotion === 'auto' ? this.#lessMotion.matches : reducedMotion === 'reduce',
    };
    if (JSON.stringify(view) === JSON.stringify(old)) return;
    this.view = view;
    this.onChange?.();
  };
}

/** Older iOS leaves a larger canvas blank. An iPad calls itself a Mac, but no Mac has a touch screen. */
const mostPixels = (): number =>
  /Mac OS X/.test(navigator.userAgent) && navigator.maxTouchPoints > 0 ? 4096 * 4096 : Limit.Pixels;

const contentOf = (span: Span): number => span[0];

/** The browser's own rounding is the sharp one, but it knows nothing of `pixelRatio` or `fit`. */
const snap = (pixels: number, snapped = -1): number =>
  Math.abs(snapped - pixels) < 1 ? snapped : Math.round(pixels);
