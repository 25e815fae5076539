import type { View } from '../../shared/protocol.js';
import { pageThread } from '../assets/page-thread.js';
import { compose } from '../render/compose.js';
import { DrawList } from '../render/draw-list.js';
import { evictUnseen, stageLists } from '../render/looks/raster.js';
import { Pen } from '../render/pen.js';
import type { Renderer } from '../render/renderer.js';
import type { Scene } from '../scene/scene.js';
import { applyQueued, beginQueueing } from '../scene/tree.js';

/** Limits how much is drawn. */
export interface Gate {
  admits(pixels: number): boolean;
  drew(pixels: number): void;
}

/** Step 5 of a tick: from a scene, through its draw list, to its canvas. */
export class Display {
  draws = 0;
  /** The canvas needs a draw although the list may not have changed. */
  stale = true;
  /** The scene had no sprites at its last draw. */
  empty = true;
  /** These draw over the scene, after its last slot. */
  marquee: { draw(pen: Pen): void } | null = null;
  overlay: { draw(pen: Pen): void; release(): void } | null = null;
  gate: Gate | undefined;
  /** May still change the scene. */
  beforeDraw: (() => void) | undefined;
  view: View | undefined;
  #share = 1;
  #resizing = false;
  readonly list = new DrawList();
  readonly pen = new Pen(this.list);
  readonly #scene: Scene;

  constructor(
    scene: Scene,
    readonly renderer: Renderer,
    packedBackground: number,
  ) {
    this.#scene = scene;
    this.list.background = packedBackground ^ 0xff000000;
    this.list.takes = (entry) => renderer.takes(entry);
    stageLists.add(this.list);
  }

  get needsDraw(): boolean {
    return this.stale || this.#scene.changed;
  }

  /** Whether a refresh may draw. A flush always does. */
  get mayDraw(): boolean {
    return this.gate?.admits(this.list.width * this.list.height) ?? true;
  }

  /** The scene has its new size at once. The canvas keeps its pixels, stretched, while changing them could wait. */
  resize(view: View): void {
    const { view: old, list } = this;
    this.view = view;
    const isNewSize = old && (view.pixelWidth !== old.pixelWidth || view.pixelHeight !== old.pixelHeight);
    if (isNewSize && !this.#resizing && pageThread.holdsNewCanvases) {
      this.#resizing = true;
      pageThread.whenFree(() => this.#finishResizing());
    }
    if (this.#resizing) this.#scaleTo(list.width, list.height);
    else this.fit();
  }

  /** Gives the canvas this share of the view's pixels each way. */
  fit(share = this.#share): void {
    const { pixelWidth, pixelHeight } = this.view as View;
    this.#share = share;
    this.#scaleTo(Math.ceil(pixelWidth * share), Math.ceil(pixelHeight * share));
  }

  draw(): void {
    if (!this.needsDraw) return;
    this.beforeDraw?.();
    const { list, pen } = this;
    const scene = this.#scene;
    scene.confineCamera?.();
    for (let i = 0; i < scene.systems.length; i++) scene.systems[i].beforeDraw?.();
    const count = list.count;
    this.empty = scene.spriteCount === 0;
    // Users' `transform` and `paint` run in this walk.
    const queueing = beginQueueing();
    compose(pen, scene);
    this.marquee?.draw(pen);
    this.overlay?.draw(pen);
    pen.finish();
    // What changed may be hidden or off screen.
    if (this.stale || list.rangeCount > 0 || list.count !== count) {
      this.stale = false;
      this.renderer.draw(list);
      this.draws++;
      this.gate?.drew(list.width * list.height);
    }
    evictUnseen();
    if (queueing) applyQueued();
  }

  snapshot(): ImageData | Promise<ImageData> {
    this.draw();
    return this.renderer.snapshot(this.list);
  }

  destroy(): void {
    stageLists.delete(this.list);
    this.overlay?.release();
    this.renderer.destroy();
  }

  #finishResizing(): void {
    this.#resizing = false;
    if (!stageLists.has(this.list)) return;
    this.fit();
    // At once, since the page may not stay free.
    if (!this.view?.hidden) this.draw();
  }

  #scaleTo(pixelWidth: number, pixelHeight: number): void {
    const { list } = this;
    const scene = this.#scene;
    const { width, height } = this.view as View;
    const { matrix, clip } = this.pen.space;
    if (
      width === scene.width &&
      height === scene.height &&
      pixelWidth === clip.right &&
      pixelHeight === clip.bottom
    )
      return;
    this.stale = true;
    clip.right = pixelWidth;
    clip.bottom = pixelHeight;
    list.width = Math.max(1, pixelWidth);
    list.height = Math.max(1, pixelHeight);
    matrix.set(pixelWidth / width || 1, 0, 0, pixelHeight / height || 1, 0, 0);
    scene.resize(width, height);
  }
}
