import {
  type Atlas,
  destroy,
  type Props,
  play,
  repeat,
  Sprite,
  type Stage,
  sequence,
  tween,
  yoyo,
} from 'spritethread/worker';
import { CORAL, DUSK } from '../../art/index.js';
import { burst, fire } from './effects.js';
import type { GameEvents } from './events.js';

const DOWN = Math.PI / 2;
const sway = (to: Parameters<typeof tween>[0], ms: number) =>
  repeat(yoyo(tween(to, ms, 'easeInOutSine')));

export class Enemy extends Sprite<GameEvents> {
  damage = 0;

  constructor(
    readonly art: Atlas,
    props: Props,
    readonly armor: number,
  ) {
    super(props);
  }

  hit(): void {
    if (++this.damage < this.armor) return;
    this.emit('kill', 10 * this.armor);
    burst(this, this.art, 24 + 2 * this.armor);
    this.destroy();
  }
}

/** All of its life is data. */
export class Moth extends Enemy {
  constructor(art: Atlas, x: number) {
    super(art, { x, y: -20, tags: ['enemy', 'danger'] }, 1);
    this.run(play(art.animation('moth'), { loop: true }));
    this.run(sway({ x: `+=${Math.round(Math.random() * 160 - 80)}` }, 900));
    this.run(sequence(tween({ y: 600 }, 5500), destroy()));
  }
}

/** Aims at its target, and fires a fan. */
class Cannon extends Sprite {
  constructor(
    art: Atlas,
    x: number,
    readonly target: Sprite,
  ) {
    super({ image: art.frame('cannon'), x, y: 54, scaleX: 0, scaleY: 0 });
    this.run(tween({ scaleX: 1, scaleY: 1 }, 600, 'easeOutBack'));
    this.every(1500, () => {
      for (const spread of [-0.2, 0, 0.2]) {
        fire(
          this,
          { image: art.frame('orb'), tags: ['danger'] },
          this.rotation + spread,
          190,
        );
      }
    });
  }

  override action(): void {
    const { x, y } = this.toStage();
    this.rotation = Math.atan2(this.target.y - y, this.target.x - x);
  }
}

export class Boss extends Enemy {
  readonly health: Sprite;
  time = 0;

  constructor(art: Atlas, level: number, target: Sprite) {
    const box = { width: 190, height: 70, anchorX: 0.5, anchorY: 0.5 };
    super(art, { ...box, y: -90, tags: ['enemy'] }, 50 + 30 * level);
    for (const side of [-1, 1]) {
      this.add({ image: art.frame('wing'), scaleX: side }).run(
        sway({ scaleX: 0.8 * side }, 520),
      );
    }
    this.add({ image: art.frame('thorax') });
    const bar = { width: 120, height: 4 };
    this.health = this.add({ ...bar, x: -60, y: -78, fill: DUSK }).add({
      ...bar,
      fill: CORAL,
    });
    this.run(tween({ y: 120 }, 1500, 'easeOut'));

    // It arrives with one weapon...
    this.every(2400 / Math.sqrt(level), () => {
      for (let i = -4; i <= 4; i++) {
        fire(
          this,
          { image: art.frame('orb'), tags: ['danger'] },
          DOWN + 0.3 * i,
          130,
        );
      }
    });
    // ...and after a time grows another, which as a child moves with it.
    this.after(5000, () => {
      for (const x of [-48, 48]) this.add(new Cannon(art, x, target));
      burst(this, art, 40);
      this.emit('weapons', 'Spores, cannons');
    });
  }

  override onEnter(): void {
    this.emit('weapons', 'Spores');
  }

  override action(dt: number): void {
    const { width } = this.stage as Stage;
    this.time += dt;
    this.x = width * (0.5 - 0.2 * Math.cos((Math.PI * this.time) / 4000));
  }

  override hit(): void {
    this.health.scaleX -= 1 / this.armor;
    super.hit();
  }
}
