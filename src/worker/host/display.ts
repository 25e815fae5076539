import type { View } from '../../shared/protocol.js';
import { compose } from '../render/compose.js';
import { DrawList } from '../render/draw-list.js';
import { Pen } from '../render/pen.js';
import type { Renderer } from '../render/renderer.js';
import type { Scene } from '../scene/scene.js';
import { applyQueued, beginQueueing } from '../scene/tree.js';

/** Step 5 of a tick: from a scene, through its draw list, to its canvas. */
export class Display {
  draws = 0;
  /** The canvas needs a draw although the list may not have changed. */
  stale = true;
  /** Draws over the scene, after its last slot. */
  overlay: { draw(pen: Pen): void; release(): void } | null = null;
  private readonly list = new DrawList();
  private readonly pen = new Pen(this.list);

  constructor(
    private readonly scene: Scene,
    private readonly renderer: Renderer,
    packedBackground: number,
  ) {
    this.list.background = packedBackground ^ 0xff000000;
    this.list.takes = (entry) => renderer.takes(entry);
  }

  get needsDraw(): boolean {
    return this.stale || this.scene.changed;
  }

  resize({ width, height, pixelWidth, pixelHeight }: View): void {
    const { list, scene } = this;
    const { matrix, clip } = this.pen.space;
    if (
      width === scene.width &&
      height === scene.height &&
      pixelWidth === clip.right &&
      pixelHeight === clip.bottom
    ) {
      return;
    }
    this.stale = true;
    clip.right = pixelWidth;
    clip.bottom = pixelHeight;
    list.width = Math.max(1, pixelWidth);
    list.height = Math.max(1, pixelHeight);
    matrix.set(pixelWidth / width || 1, 0, 0, pixelHeight / height || 1, 0, 0);
    scene.resize(width, height);
  }

  draw(): void {
    if (!this.needsDraw) return;
    const { list, pen, scene } = this;
    const count = list.count;
    // Users' `transform` and `paint` run in this walk.
    const queueing = beginQueueing();
    compose(pen, scene);
    this.overlay?.draw(pen);
    pen.finish();
    // What changed may be hidden or off screen.
    if (this.stale || list.rangeCount > 0 || list.count !== count) {
      this.stale = false;
      this.renderer.draw(list);
      this.draws++;
    }
    if (queueing) applyQueued();
  }

  snapshot(): ImageData | Promise<ImageData> {
    this.draw();
    return this.renderer.snapshot(this.list);
  }

  destroy(): void {
    this.overlay?.release();
    this.renderer.destroy();
  }
}
