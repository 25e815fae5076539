import { type Atlas, Sprite, type Stage, serve } from 'spritethread/worker';
import { CREAM, image, sheet, TEAL } from '../../art/index.js';
import { Carrier } from './carrier.js';
import { burst } from './effects.js';
import { Boss, Enemy, Moth } from './enemies.js';
import { Sky } from './sky.js';

/** One life. Destroying it ends every sprite, run and timer in it. */
class Round extends Sprite {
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
    this.on<number>('kill', ({ data: points }) => {
      this.score += points;
      score.text = `${this.score}`;
      this.emit('score', this.score);
    });
    this.on<number>('hull', ({ data: left }) => {
      hull.text = '◆'.repeat(left);
      if (left === 0) this.after(1200, () => this.end());
    });

    this.every(650, () =>
      this.add(new Moth(art, 40 + Math.random() * (stage.width - 80))),
    );
    this.summon(1);
  }

  override onEnter(): void {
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

class Game extends Sprite {
  art!: Atlas;
  round?: Round;

  async load(): Promise<void> {
    const stage = this.stage as Stage;
    this.art = await stage.loadAtlas(sheet, { image });
    this.add(new Sky(this.art));

    stage.onCollision('shot', 'enemy', (shot, enemy) => {
      burst(shot, this.art, 5);
      shot.destroy();
      if (enemy instanceof Enemy) enemy.hit();
    });
    stage.onCollision('danger', 'carrier', (danger, carrier) => {
      burst(danger, this.art, 14);
      danger.destroy();
      if (carrier instanceof Carrier) carrier.hit();
    });
    this.restart();
  }

  restart(): void {
    this.round?.destroy();
    this.round = this.add(new Round(this.art, this.stage as Stage));
  }
}

export const sprites = serve({ Game });
