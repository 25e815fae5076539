import {
  bodyOf,
  type Frame,
  from,
  type Props,
  Sprite,
} from 'spritethread/worker';
import type { Controls } from './controls.js';

const RUN = 400;
const JUMP = 1060;
/** A jump still counts this many ms after the ground has gone. */
const GRACE = 90;

/** The player. Its body does the falling, the slopes and the walls. */
export class Spool extends Sprite<{ tumble: undefined }> {
  controls?: Controls;
  costumes: readonly Frame[] = [];
  /** Where it last stood on level ground. */
  readonly safe = { x: this.x, y: this.y };
  airborne = 0;
  wasJumping = false;

  constructor(props: Props) {
    const box = { x: 14, y: 4, width: 36, height: 60 };
    super({ ...props, tags: ['spool'], body: { gravity: 2700, box } });
    this.on('contact', ({ tile, normalY }) => {
      if (tile?.type === 'pins') this.tumble();
      else if (tile?.type === 'hem' && normalY === -1)
        Object.assign(this.safe, { x: 64 * tile.column + 32, y: this.y });
    });
  }

  override action(dt: number): void {
    if (!this.controls) return;
    const { steer, jump, drop } = this.controls;
    const body = bodyOf(this);
    this.airborne = body.onGround ? 0 : this.airborne + dt;
    body.vx += (steer * RUN - body.vx) * (1 - Math.exp(-dt / 60));
    body.dropThrough = drop;
    if (jump && !this.wasJumping && this.airborne < GRACE) {
      body.vy = -JUMP;
      this.airborne = GRACE;
    }
    // Letting go early makes a short hop.
    if (!jump && body.vy < -JUMP / 2) body.vy = -JUMP / 2;
    this.wasJumping = jump;

    if (steer !== 0) this.flipX = steer < 0;
    const isStriding = !body.onGround || (steer !== 0 && this.x % 60 < 30);
    this.image = this.costumes[Number(isStriding)];
    if (this.y > 1000) this.tumble();
  }

  tumble(): void {
    this.set({ ...this.safe, body: { vx: 0, vy: 0 } });
    this.run(from({ alpha: 0 }, 500));
    this.emit('tumble');
  }
}
