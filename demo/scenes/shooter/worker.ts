import { type Atlas, Sprite, type Stage, serve } from 'spritethread/worker';
import { CREAM, image, sheet, TEAL } from '../../art/index.js';
import { Carrier } from './carrier.js';
import { burst } from './effects.js';
import { Boss, Enemy, Moth } from './enemies.js';
import type { GameEvents } from './events.js';
import { Sky } from './sky.js';

/** One life. Destroying it ends its sprites, timers and collisions. */
class Round extends Sprite<GameEvents> {
  readonly carrier: Carrier;
  score = 0;

  constructor(
    readonly art: Atlas,
    stage: Stage,
  ) {
    super({ pointerEvents: false });
    this.carrier = this.add(
      new Carrier(art, stage.width / 2, stage.height - 90),
    );

    const hud = this.add({ x: 18, y: 14, zIndex: 2 });
    const score = hud.add({
      text: '0',
      font: 'bold 28px Georgia, serif',
      fill: CREAM,
    });
    const hull = hud.add({
      text: '◆'.repeat(this.carrier.hull),
      y: 34,
      fill: TEAL,
    });
    this.on('kill', ({ data: points }) => {
      this.score += points;
      score.text = `${this.score}`;
      this.emit('score', this.score);
    });
    this.on('hull', ({ data: left }) => {
      hull.text = '◆'.repeat(left);
      if (left === 0) this.after(1200, () => this.end());
    });

    this.every(650, () =>
      this.add(new Moth(art, 40 + Math.random() * (stage.width - 80))),
    );
    this.summon(1);
  }

  override onEnter(stage: Stage): void {
    const strike = (missile: Sprite, victim: Sprite): void => {
      burst(missile, this.art, victim === this.carrier ? 14 : 5);
      missile.destroy();
      if (victim instanceof Enemy || victim instanceof Carrier) victim.hit();
    };
    stage.onCollision('shot', 'enemy', strike, { owner: this });
    stage.onCollision('danger', 'carrier', strike, { owner: this });
    this.emit('score', 0);
    this.emit('pilot', 'Autopilot');
  }

  end(): void {
    this.paused = true;
    this.emit('over', this.score);
  }

  summon(level: number): void {
    const boss = this.add(new Boss(this.art, level, this.carrier));
    boss.on('kill', () => this.after(3000, () => this.summon(level + 1)));
  }
}

class Game extends Sprite<GameEvents> {
  art!: Atlas;
  round?: Round;

  async load(): Promise<void> {
    this.art = await (this.stage as Stage).loadAtlas(sheet, { image });
    this.add(new Sky(this.art));
    this.restart();
  }

  restart(): void {
    this.round?.destroy();
    this.round = this.add(new Round(this.art, this.stage as Stage));
  }
}

export const sprites = serve({ Game });
