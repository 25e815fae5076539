import {
  type Atlas,
  repeat,
  Sprite,
  type Stage,
  tween,
  yoyo,
} from 'spritethread/worker';
import { CORAL, GOLD, TEAL } from '../../art/index.js';
import { burst, fire, trail } from './effects.js';
import { Enemy } from './enemies.js';
import type { GameEvents } from './events.js';

const UP = -Math.PI / 2;
const clamp = (value: number, min: number, max: number): number =>
  Math.min(Math.max(value, min), max);

/** Peels off the deck, then turns towards the lowest enemy. */
class Plane extends Sprite {
  constructor(art: Atlas, { x, y }: Sprite, side: number) {
    super({
      image: art.frame('plane'),
      x,
      y: y - 20,
      rotation: UP + 1.3 * side,
      tags: ['shot'],
    });
    this.add({ x: -12, particles: trail(art, [TEAL], 500) });
    this.after(4000, () => this.destroy());
  }

  override action(dt: number): void {
    let prey: Sprite | undefined;
    for (const other of this.parent?.children ?? []) {
      if (
        other instanceof Enemy &&
        other.y < this.y &&
        other.y > (prey?.y ?? 0)
      )
        prey = other;
    }
    const heading = prey ? Math.atan2(prey.y - this.y, prey.x - this.x) : UP;
    this.rotation += Math.sin(heading - this.rotation) * 0.0028 * dt;
    this.x += Math.cos(this.rotation) * 0.26 * dt;
    this.y += Math.sin(this.rotation) * 0.26 * dt;
  }
}

export class Carrier extends Sprite<GameEvents> {
  hull = 5;
  time = 0;
  piloted = false;
  shielded = false;

  constructor(
    readonly art: Atlas,
    x: number,
    y: number,
  ) {
    // Its own rectangle is the hit box, which is kinder than the picture.
    super({
      x,
      y,
      width: 30,
      height: 70,
      anchorX: 0.5,
      anchorY: 0.5,
      zIndex: 1,
      tags: ['carrier'],
    });
    const exhaust = {
      ...trail(art, [GOLD, CORAL], 350),
      speed: 150,
      angle: -UP,
    };
    for (const side of [-1, 1]) {
      this.add({ x: 34 * side, y: 22, particles: exhaust });
      this.every(1000 + 100 * side, () =>
        this.parent?.add(new Plane(art, this, side)),
      );
    }
    this.add({ image: art.frame('carrier') });
    this.every(220, () =>
      fire(this, { image: art.frame('bolt'), tags: ['shot'] }, UP, 640),
    );
  }

  override action(dt: number): void {
    const stage = this.stage as Stage;
    const held = (...keys: string[]): number =>
      Number(keys.some((key) => stage.isKeyDown(key)));
    let dx = 60 * (held('ArrowRight', 'KeyD') - held('ArrowLeft', 'KeyA'));
    let dy = 60 * (held('ArrowDown', 'KeyS') - held('ArrowUp', 'KeyW'));
    if (stage.pointer?.down) {
      dx = stage.pointer.x - this.x;
      dy = stage.pointer.y - this.y - 60; // Ahead of the finger, not under it.
    }
    if (!this.piloted && (dx || dy)) {
      this.piloted = true;
      this.emit('pilot', 'You');
    }
    this.time += dt;
    if (!this.piloted)
      dx = stage.width * (0.5 - 0.25 * Math.sin(this.time / 1500)) - this.x;

    const ease = 1 - Math.exp(-dt / 130);
    this.x = clamp(this.x + dx * ease, 40, stage.width - 40);
    this.y = clamp(this.y + dy * ease, 60, stage.height - 60);
    this.rotation += (clamp(dx / 300, -0.25, 0.25) - this.rotation) * ease;
  }

  async hit(): Promise<void> {
    // The autopilot comes to no harm, so the game waits for its player.
    if (this.shielded || !this.piloted) return;
    this.emit('hull', --this.hull);
    if (this.hull === 0) {
      burst(this, this.art, 150);
      return this.destroy();
    }
    this.shielded = true;
    await this.run(repeat(yoyo(tween({ alpha: 0.3 }, 110)), 4));
    this.shielded = false;
  }
}
