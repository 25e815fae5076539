import { type Color, packColor } from '../../../shared/color.js';
import type { Point } from '../../../shared/events.js';
import type { Rectangle } from '../../../shared/viewport.js';
import type { Session } from '../../host/session.js';
import { solidFrame } from '../../render/looks/shared-frames.js';
import type { Pen } from '../../render/pen.js';
import type { Scene } from '../../scene/scene.js';

const FILL_ALPHA = 0.2;

/** The box of a selection, drawn over the scene and no part of it. */
export class Marquee {
  box: Rectangle = { x: 0, y: 0, width: 0, height: 0 };
  readonly #corner: Point;
  readonly #color: number;
  /** A scene under Node has no display. */
  readonly #host: Partial<Session>;

  constructor(scene: Scene, corner: Point, color: Color = 0x3b82f6) {
    this.#host = scene.host as Partial<Session>;
    this.#corner = corner;
    this.#color = packColor(color) & 0xffffff;
  }

  stretchTo({ x, y }: Point): void {
    const corner = this.#corner;
    this.box = {
      x: Math.min(x, corner.x),
      y: Math.min(y, corner.y),
      width: Math.abs(x - corner.x),
      height: Math.abs(y - corner.y),
    };
    this.#show(this);
  }

  remove(): void {
    this.#show(null);
  }

  draw(pen: Pen): void {
    const { x, y, width, height } = this.box;
    const { space } = pen;
    const frame = solidFrame();
    // Whole device pixels keep the outline crisp, whatever `fit` makes of a unit.
    const pixels = Math.max(1, Math.round(space.matrix.a));
    const across = pixels / space.matrix.a;
    const down = pixels / space.matrix.d;
    pen.tint = this.#color;
    pen.stamp = 0;
    space.alpha = FILL_ALPHA;
    pen.frame(frame, x, y, width, height);
    space.alpha = 1;
    pen.frame(frame, x, y, width, down);
    pen.frame(frame, x, y + height - down, width, down);
    pen.frame(frame, x, y, across, height);
    pen.frame(frame, x + width - across, y, across, height);
  }

  #show(marquee: Marquee | null): void {
    const host = this.#host;
    if (host.display) host.display.marquee = marquee;
    host.redraw?.();
  }
}
