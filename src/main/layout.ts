import type { Point } from '../shared/events.js';
import { checkPixels } from '../shared/limits.js';
import type { View } from '../shared/protocol.js';
import type { StageOptions } from './options.js';

/** The canvas on the page: its size, whether it is seen, and how the page's coordinates map onto it. */
export class Layout {
  readonly canvas: HTMLCanvasElement;
  view: View;
  /** Called when `view` has changed. */
  onChange: () => void = () => {};
  private readonly ownsCanvas: boolean;

  constructor(element: HTMLElement, options: StageOptions) {
    const width = options.width ?? element.clientWidth;
    const height = options.height ?? element.clientHeight;
    const ratio = options.pixelRatio ?? devicePixelRatio;
    const pixelWidth = Math.round(width * ratio);
    const pixelHeight = Math.round(height * ratio);
    checkPixels('the canvas', pixelWidth, pixelHeight);
    this.view = { width, height, pixelWidth, pixelHeight, hidden: false, reducedMotion: false };
    this.ownsCanvas = element.localName !== 'canvas';
    this.canvas = this.ownsCanvas
      ? element.appendChild(document.createElement('canvas'))
      : (element as HTMLCanvasElement);
    Object.assign(this.canvas.style, { display: 'block', width: `${width}px`, height: `${height}px` });
  }

  fromClient(x: number, y: number): Point {
    const box = this.canvas.getBoundingClientRect();
    return {
      x: ((x - box.left) * this.view.width) / box.width,
      y: ((y - box.top) * this.view.height) / box.height,
    };
  }

  /** Stops observing, and leaves the element as it was found. */
  destroy(): void {
    if (this.ownsCanvas) this.canvas.remove();
  }
}
