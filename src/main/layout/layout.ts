import type { Point } from '../../shared/events.js';
import { checkPixels, Limit } from '../../shared/limits.js';
import type { FontUnits, View } from '../../shared/protocol.js';
import type { StageOptions } from '../stage/options.js';
import { fromContentCorner, type Span, spansOf } from './canvas-box.js';
import { fillHeight, styleCanvas } from './canvas-style.js';
import { offsetsFor, scalesFor } from './object-fit.js';
import { OwnerWindow, type Realm } from './owner-window.js';

/** The canvas on the page: its size, whether it is seen, and how the page's coordinates map onto it. */
export class Layout {
  readonly canvas: HTMLCanvasElement;
  readonly owner: OwnerWindow;
  /** What describes the canvas when the stage has no `label`. */
  readonly defaultLabel: string;
  view!: View;
  /** Called when `view` has been replaced. It is set once a worker has the canvas. */
  onChange: (() => void) | undefined;
  readonly #options: StageOptions;
  readonly #ending = new AbortController();
  #lessMotion!: MediaQueryList;
  /** Of the canvas's content, in CSS pixels. While it has no box, the last known. */
  #size: number[];
  /** The same in device pixels, where the browser tells how it snapped them. */
  #snapped: ResizeObserverSize | undefined;
  /** As last computed, so the page's CSS has its say. */
  #objectFit = 'fill';
  /** Until the observer says otherwise, so that a page which blocks at once still animates. */
  #inView = true;

  constructor(element: HTMLElement, options: StageOptions) {
    const inContainer = element.localName !== 'canvas';
    const canvas = (
      inContainer ? element.appendChild(element.ownerDocument.createElement('canvas')) : element
    ) as HTMLCanvasElement;
    const { width, height, fit } = options;
    this.canvas = canvas;
    this.#options = { ...options };
    this.#size = [width ?? (inContainer ? 0 : canvas.width), height ?? (inContainer ? 0 : canvas.height)];
    this.defaultLabel = canvas.ariaLabel ?? 'Animation';
    const restoreStyle = styleCanvas(canvas, inContainer, {
      ...options,
      label: options.label ?? this.defaultLabel,
    });
    const followsHeight = inContainer && (!height || (fit && fit !== 'none'));

    this.owner = new OwnerWindow(canvas);
    this.#ending.signal.onabort = () => {
      this.owner.destroy();
      if (inContainer) canvas.remove();
      // A spent canvas keeps its style, or it would jump to the size of its pixels.
      else if (!this.onChange) restoreStyle();
    };
    try {
      this.owner.follow((window, signal) =>
        this.#observe(window, signal, followsHeight ? element : undefined),
      );
    } catch (error) {
      this.destroy();
      throw error;
    }
  }

  fromClient(clientX: number, clientY: number): Point {
    const { canvas } = this;
    const { objectFit, objectPosition } = getComputedStyle(canvas);
    // No observer tells of this.
    if (objectFit && objectFit !== this.#objectFit) this.#update();
    const spans = spansOf(canvas);
    const box = spans.map(contentOf);
    const [width, height] = this.#fit(box);
    // Unless it is fitted to the box, a picture is shown with a CSS pixel for each of its own.
    const natural = /none|scale-down/.test(objectFit)
      ? [this.view.pixelWidth, this.view.pixelHeight]
      : [width, height];
    const shown = scalesFor(objectFit, natural, box).map((scale, axis) => scale * natural[axis]);
    const [left, top] = offsetsFor(objectPosition, [box[0] - shown[0], box[1] - shown[1]]);
    const point = fromContentCorner(canvas, spans, clientX, clientY);
    const x = (point.x - left) / (shown[0] / width);
    const y = (point.y - top) / (shown[1] / height);
    // Without a box there is no answer, and a NaN would only be refused further on.
    return Number.isFinite(x + y) ? { x, y } : { x: 0, y: 0 };
  }

  /** From the stage to the viewport. It is all NaN while the canvas has no box. */
  clientMatrix(): DOMMatrix {
    const { x, y } = this.fromClient(0, 0);
    const across = this.fromClient(1, 0);
    const down = this.fromClient(0, 1);
    return new DOMMatrix([across.x - x, across.y - y, down.x - x, down.y - y, x, y]).inverse();
  }

  /** Stops observing. Takes out a canvas that it made, and restores one that no worker got. */
  destroy(): void {
    this.#ending.abort();
  }

  /** Keeps the view up to date in one window. `container` is given if the canvas takes its height from it. */
  #observe(window: Realm, signal: AbortSignal, container: HTMLElement | undefined): void {
    const { canvas } = this;
    const lessMotion = window.matchMedia('(prefers-reduced-motion)');
    this.#lessMotion = lessMotion;
    this.#snapped = undefined;
    this.#inView = true;
    if (container) fillHeight(canvas, container);
    this.#update();

    const changed = (): void => {
      this.owner.check();
      this.#update();
    };
    const resizes = new window.ResizeObserver((entries) => {
      for (const entry of entries) {
        if (entry.target === canvas) this.#snapped = entry.devicePixelContentBoxSize?.[0];
        // This may resize the container, which the browser reports as an error if its observer does it.
        else window.requestAnimationFrame(() => fillHeight(canvas, entry.target as HTMLElement));
      }
      changed();
    });
    const crossings = new window.IntersectionObserver((entries) => {
      for (const entry of entries) this.#inView = entry.isIntersecting;
      changed();
    });
    if (container) resizes.observe(container);
    resizes.observe(canvas);
    crossings.observe(canvas);
    signal.onabort = () => {
      resizes.disconnect();
      crossings.disconnect();
    };

    for (const each of [window.document, document])
      each.addEventListener('visibilitychange', changed, { signal });
    window.addEventListener('resize', changed, { signal });
    lessMotion.addEventListener('change', changed, { signal });
    const watchRatio = (): void =>
      window.matchMedia(`(resolution:${window.devicePixelRatio}x)`).addEventListener(
        'change',
        () => {
          watchRatio();
          changed();
        },
        { signal, once: true },
      );
    watchRatio();
  }

  /** The logical size in a canvas of this CSS size, and the CSS pixels in a logical one along each axis. */
  #fit(size: number[]): number[] {
    const { width, height } = this.#options;
    const [cssWidth, cssHeight] = size;
    const scale = width ? cssWidth / width : height ? cssHeight / height : 1;
    const scales = width && height ? scalesFor(this.#objectFit, [width, height], size) : [scale, scale];
    const [scaleX, scaleY] = scales.map((each) => each || 1);
    return [width ?? cssWidth / scaleX, height ?? cssHeight / scaleY, scaleX, scaleY];
  }

  #update(): void {
    const { canvas, view: old } = this;
    const owner = this.owner.current;
    const { pixelRatio = owner.devicePixelRatio, reducedMotion = 'auto' } = this.#options;
    const hasBox = canvas.getClientRects().length > 0;
    if (hasBox) {
      this.#size = spansOf(canvas).map(contentOf);
      this.#objectFit = getComputedStyle(canvas).objectFit;
    }
    const [width, height, scaleX, scaleY] = this.#fit(this.#size);
    const across = snap(width * scaleX * pixelRatio, this.#snapped?.inlineSize);
    const down = snap(height * scaleY * pixelRatio, this.#snapped?.blockSize);
    if (!old) checkPixels('the canvas', across, down);
    // A running stage that outgrows the limits gets coarser instead.
    const coarser = Math.min(1, Limit.Side / Math.max(across, down), Math.sqrt(mostPixels() / across / down));
    const printable = !owner.document.hidden && !this.#size.includes(0);
    const hidden = !printable || !hasBox || !this.#inView;
    const view: View = {
      width,
      height,
      pixelWidth: Math.floor(across * coarser),
      pixelHeight: Math.floor(down * coarser),
      hidden,
      printable,
      unpaced: !hidden && document.hidden,
      reducedMotion: reducedMotion === 'auto' ? this.#lessMotion.matches : reducedMotion === 'reduce',
      fontUnits: fontUnitsOf(canvas, owner),
    };
    if (JSON.stringify(view) === JSON.stringify(old)) return;
    this.view = view;
    this.onChange?.();
  }
}

/** Older iOS leaves a larger canvas blank. An iPad calls itself a Mac, but no Mac has a touch screen. */
const mostPixels = (): number =>
  /Mac OS X/.test(navigator.userAgent) && navigator.maxTouchPoints > 0 ? 4096 * 4096 : Limit.Pixels;

function fontUnitsOf(canvas: Element, { document, innerWidth, innerHeight }: Window): FontUnits {
  const [rem, em] = [document.documentElement, canvas].map(
    (element) => Number.parseFloat(getComputedStyle(element).fontSize) || 16,
  );
  return { rem, em, vw: innerWidth / 100, vh: innerHeight / 100 };
}

const contentOf = (span: Span): number => span[0];

/** The browser's own rounding is the sharp one, but it knows nothing of `pixelRatio` or `fit`. */
const snap = (pixels: number, snapped = -1): number =>
  Math.abs(snapped - pixels) < 1 ? snapped : Math.round(pixels);
