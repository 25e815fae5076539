import type { DrawList, Entry } from './draw-list.js';

export interface Renderer {
  /**
   * Shows the list, and calls its `markDrawn`. It is the same list every time. The canvas takes the list's
   * size here, in the task that also paints it, so that no blank frame is ever shown.
   */
  draw(list: DrawList): void;
  /** The picture of a list that has not changed since it was drawn, perhaps in an earlier task. */
  snapshot(list: DrawList): ImageData | Promise<ImageData>;
  /** Whether it draws this entry, or must be given quads instead. */
  takes(entry: Entry): boolean;
  destroy(): void;
}

export interface RendererOptions {
  /** Other stages may live in this worker, more of them than a browser allows WebGL contexts. */
  shared: boolean;
  /** Asks for a `draw` although the list has not changed, as after a lost context. */
  redraw(): void;
}

/** Either method throws or rejects, saying why, if the renderer cannot work here. */
export interface RendererKind {
  /** Does what needs no canvas. */
  prepare?(): Promise<unknown>;
  /** If it fails, the canvas still has no context. */
  create(canvas: OffscreenCanvas, options: RendererOptions): Renderer | Promise<Renderer>;
}
