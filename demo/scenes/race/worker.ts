import {
  type PaintContext,
  type Props,
  Sprite,
  serve,
} from 'spritethread/worker';
import { pose } from './course.js';
import { Plot } from './plot.js';

class Plane extends Sprite {
  constructor(
    props: Props,
    readonly index: number,
  ) {
    super(props);
  }

  override action(): void {
    this.set(pose(this.index));
  }
}

/** Measured and painted here, so it owes nothing to the page. */
class FrameTimes extends Sprite {
  readonly plot = new Plot();

  override action(): void {
    this.plot.record();
    this.invalidate();
  }

  skipGap(): void {
    this.plot.skipGap();
  }

  override paint(context: PaintContext): void {
    this.plot.draw(context);
  }
}

export const sprites = serve({ Plane, FrameTimes });
