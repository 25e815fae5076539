import { Frame } from '../../assets/frame.js';
import { Region, Texture } from '../../assets/texture.js';
import type { Session } from '../../host/session.js';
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
  private readonly panel = canvasFrame(PANEL_WIDTH * PANEL_SCALE, PANEL_HEIGHT * PANEL_SCALE);
  private readonly line = canvasFrame(1, 1);
  private readonly timer: number | undefined;
  private last = { at: 0, draws: 0, busy: 0 };

  constructor(
    private readonly session: Session,
    private readonly stats: boolean,
    private readonly bounds: boolean,
  ) {
    this.line.context.fillStyle = '#0f0';
    this.line.context.fillRect(0, 0, 1, 1);
    if (!stats) return;
    this.refresh();
    this.timer = setInterval(() => this.refresh(), REFRESH);
  }

  draw(pen: Pen): void {
    pen.tint = 0xffffff;
    pen.stamp = 0;
    if (this.bounds) {
      const { matrix } = pen.space;
      const toDevice = Object.assign(new Matrix(), matrix);
      this.outline(pen, this.session.scene.root, toDevice);
      Object.assign(matrix, toDevice);
    }
    if (this.stats) pen.frame(this.panel.frame, 0, 0, PANEL_WIDTH, PANEL_HEIGHT);
  }

  release(): void {
    clearInterval(this.timer);
    this.panel.frame.region?.release();
    this.line.frame.region?.release();
  }

  private outline(pen: Pen, node: Node, toDevice: Matrix): void {
    if (!node.visible) return;
    const { left, top, width, height } = boxOf(node, new Box());
    const { a, b, c, d } = pen.space.matrix.multiply(toDevice, stageMatrix(node, new Matrix()));
    const thickX = toDevice.a / Math.hypot(a, b);
    const thickY = toDevice.d / Math.hypot(c, d);
    if (width * height > 0) {
      for (const y of [top, top + height - thickY]) pen.frame(this.line.frame, left, y, width, thickY);
      for (const x of [left, left + width - thickX]) pen.frame(this.line.frame, x, top, thickX, height);
    }
    for (const child of node.group?.children ?? []) this.outline(pen, child, toDevice);
  }

  private refresh(): void {
    const { session, last } = this;
    const { context, frame } = this.panel;
    const now = { at: performance.now(), draws: session.display.draws, busy: session.loop.busy };
    const frames = now.draws - last.draws;
    // Showing these figures takes one draw of its own, which is not the scene's.
    this.last = { ...now, draws: now.draws + 1 };
    const lines = [
      `${Math.round((Math.max(0, frames) * 1000) / (now.at - last.at))} fps, ${((now.busy - last.busy) / Math.max(1, frames)).toFixed(1)} ms`,
      `${session.scene.spriteCount} sprites`,
      session.selection.name,
    ];
    context.setTransform(PANEL_SCALE, 0, 0, PANEL_SCALE, 0, 0);
    context.fillStyle = '#000';
    context.fillRect(0, 0, PANEL_WIDTH, PANEL_HEIGHT);
    context.fillStyle = '#fff';
    context.font = '12px monospace';
    lines.forEach((line, row) => void context.fillText(line, 6, 15 + 14 * row));
    (frame.region as Region).texture.version++;
    session.redraw();
  }
}

function canvasFrame(
  width: number,
  height: number,
): { frame: Frame; context: OffscreenCanvasRenderingContext2D } {
  const canvas = new OffscreenCanvas(width, height);
  const frame = new Frame('', width, height);
  frame.region = new Region(new Texture(canvas, true));
  return { frame, context: canvas.getContext('2d') as OffscreenCanvasRenderingContext2D };
}
