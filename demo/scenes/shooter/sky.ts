import {
  type Atlas,
  repeat,
  Sprite,
  type Stage,
  sequence,
  set,
  tween,
} from 'spritethread/worker';
import { LILAC } from '../../art/index.js';

const STARS = 90;
const random = (max: number): number[] =>
  Array.from({ length: STARS }, () => Math.random() * max);

/** Stars, a moon and clouds, spread again when the stage's width changes. */
export class Sky extends Sprite {
  spreadOver = 0;

  constructor(readonly art: Atlas) {
    super({ pointerEvents: false });
  }

  override action(): void {
    const { width, height } = this.stage as Stage;
    if (width === this.spreadOver) return;
    this.spreadOver = width;
    for (const child of this.children) child.destroy();

    const size = random(0.7);
    this.addBatch(STARS, {
      image: this.art.frame('spark'),
      x: random(width),
      y: random(height),
      alpha: random(0.9),
      scaleX: size,
      scaleY: size,
      tint: LILAC,
    });
    this.add({ image: this.art.frame('moon'), x: 0.84 * width, y: 130 });

    [0.12, 0.7, 0.35, 0.92].forEach((across, i) => {
      const ms = 16_000 + 3000 * i;
      const image = this.art.frame('cloud');
      const cloud = this.add({ image, x: across * width, flipX: i > 1 });
      const fall = sequence(set({ y: -40 }), tween({ y: height + 40 }, ms));
      cloud.run(repeat(fall)).seek(ms * ((0.4 + 0.37 * i) % 1));
    });
  }
}
