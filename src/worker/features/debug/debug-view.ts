import { painted } from '../../assets/scratch-canvas.js';
import type { Session } from '../../host/session.js';
import { Raster } from '../../render/looks/raster.js';
import { solidFrame } from '../../render/looks/shared-frames.js';
import type { Pen } from '../../render/pen.js';
import { Box, boxOf } from '../../scene/geometry.js';
import { Matrix } from '../../scene/matrix.js';
import type { Node } from '../../scene/node.js';
import { stageMatrix } from '../../scene/placement.js';

const PANEL_WIDTH = 150;
const PANEL_HEIGHT = 50;
/** Texels for each stage unit of the panel. */
const PANEL_SCALE = 2;
const REFRESH = 500;

/** Statistics and outlines, drawn over the scene and no part of it. */
export class DebugView {
  readonly #panel = new Raster();
  #lines: string[] = [];
  #stale = false;
  readonly #timer: number | undefined;
  #last = { at: 0, draws: 0, busy: 0 };
  readonly #session: Session;
  readonly #stats: boolean;
  readonly #bounds: boolean;

  constructor(session: Session, stats: boolean, bounds: boolean) {
    this.#session = session;
    this.#stats = stats;
    this.#bounds = bounds;
    if (!stats) return;
    this.#refresh();
    this.#timer = setInterval(() => this.#refresh(), REFRESH);
  }

  draw(pen: Pen): void {
    pen.tint = 0x00ff00;
    pen.stamp = 0;
    if (this.#bounds) {
      const { matrix } = pen.space;
      const toDevice = Object.assign(new Matrix(), matrix);
      this.#outline(pen, this.#session.scene.root, toDevice);
      Object.assign(matrix, toDevice);
    }
    if (!this.#stats) return;
    pen.tint = 0xffffff;
    if (this.#stale || !this.#panel.live) this.#paint();
    pen.frame(this.#panel.frames[0], 0, 0, PANEL_WIDTH, PANEL_HEIGHT);
  }

  release(): void {
    clearInterval(this.#timer);
    this.#panel.release();
  }

  #outline(pen: Pen, node: Node, toDevice: Matrix): void {
    if (!node.visible) return;
    const { left, top, width, height } = boxOf(node, new Box());
    const { a, b, c, d } = pen.space.matrix.multiply(toDevice, stageMatrix(node, new Matrix()));
    const thickX = toDevice.a / Math.hypot(a, b);
    const thickY = toDevice.d / Math.hypot(c, d);
    if (width * height > 0) {
      for (const y of [top, top + height - thickY]) pen.frame(solidFrame(), left, y, width, thickY);
      for (const x of [left, left + width - thickX]) pen.frame(solidFrame(), x, top, thickX, height);
    }
    for (const child of node.group?.children ?? []) this.#outline(pen, child, toDevice);
  }

  #refresh(): void {
    const session = this.#session;
    const last = this.#last;
    const now = { at: performance.now(), draws: session.display.draws, busy: session.loop.busy };
    const draws = now.draws - last.draws;
    // Showing these figures takes one draw of its own, which is not the scene's.
    this.#last = { ...now, draws: now.draws + 1 };
    this.#lines = [
      `${Math.round((Math.max(0, draws) * 1000) / (now.at - last.at))} fps, ${((now.busy - last.busy) / Math.max(1, draws)).toFixed(1)} ms`,
      `${session.scene.spriteCount} sprites`,
      session.selection.name,
    ];
    this.#stale = true;
    session.redraw();
  }

  #paint(): void {
    const image = painted(PANEL_WIDTH * PANEL_SCALE, PANEL_HEIGHT * PANEL_SCALE, (context) => {
      context.scale(PANEL_SCALE, PANEL_SCALE);
      context.fillRect(0, 0, PANEL_WIDTH, PANEL_HEIGHT);
      context.fillStyle = '#fff';
      context.font = '12px monospace';
      for (const [row, line] of this.#lines.entries()) context.fillText(line, 6, 15 + 14 * row);
    });
    this.#stale = false;
    this.#panel.repaint(image);
  }
}
