import { type Frame, Sprite, type Stage, serve } from 'spritethread/worker';
import { CORAL, CREAM, GOLD, LILAC, TEAL } from '../../art/index.js';

const COLORS = [CREAM, GOLD, CORAL, LILAC, TEAL];
const REACH = 380;

/** Flies an ellipse. Outer ones are turned further, which makes the arms. */
class Dart extends Sprite {
  readonly radius: number;
  readonly tilt: number;
  angle = Math.random() * 2 * Math.PI;

  constructor(image: Frame) {
    const out = Math.random() ** 0.8;
    const tint = COLORS[Math.floor(4 * out + Math.random())];
    const scale = 0.4 + 0.5 * Math.random() ** 3;
    super({ image, tint, scaleX: scale, scaleY: scale });
    this.radius = 6 + out * REACH;
    this.tilt = 6.5 * out;
  }

  override action(dt: number): void {
    this.angle += (0.07 * dt) / (this.radius + 40);
    const u = this.radius * Math.cos(this.angle);
    const v = this.radius * Math.sin(this.angle) * 0.68;
    const cos = Math.cos(this.tilt);
    const sin = Math.sin(this.tilt);
    this.x = u * cos - v * sin;
    this.y = u * sin + v * cos;
    this.rotation = this.angle + this.tilt + Math.PI / 2;
  }
}

class Galaxy extends Sprite {
  /** Keeps to the middle of the stage, whatever its shape. */
  override action(): void {
    const { width, height } = this.stage as Stage;
    this.set({ x: width / 2, y: height / 2 });
  }

  clock(): number {
    return performance.now();
  }

  populate(count: number, image: Frame): void {
    const darts = this.children;
    for (const dart of darts.slice(count)) dart.destroy();
    for (let i = darts.length; i < count; i++) this.add(new Dart(image));
  }
}

export const sprites = serve({ Galaxy });
