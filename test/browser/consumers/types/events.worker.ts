import {
  createScene,
  type EVENTS,
  Sprite,
  type SpriteEvent,
  type Stage,
  serve,
  signalOf,
  wait,
} from 'spritethread/worker';
import { is } from './is.js';

class Coin extends Sprite {
  worth(): number {
    return 5;
  }
}

interface HeroEvents {
  hurt: number;
  found: { coin: Coin; at: Date };
  died: undefined;
}

class Hero extends Sprite<HeroEvents> {
  hit(): void {
    this.emit('hurt', 1);
    this.emit('died');
    this.stage?.emit('found', { coin: this.add(new Coin()), at: new Date() });
    this.on('hurt', ({ data }) => is<number>()(data));
    this.on('click', ({ localX }) => is<number>()(localX));
    this.on('other', ({ data }) => is<unknown>()(data));
    this.on<string>('other', ({ data }) => is<string>()(data));
    // @ts-expect-error No such event.
    this.emit('hirt', 1);
    // @ts-expect-error Its data is a number.
    this.emit('hurt', 'badly');
    // @ts-expect-error It has data.
    this.emit('hurt');
    // @ts-expect-error The stage is typed too.
    this.stage?.emit('hurt', 'badly');
  }

  override onEnter(stage: Stage<HeroEvents>): void {
    stage.on('found', ({ data }) => is<Coin>()(data.coin), { owner: this });
    stage.afterActions((dt) => is<number>()(dt), { owner: this });
    stage.camera.run(wait(1), { signal: signalOf(this) });
    fetch('level.json', { signal: signalOf(this) });
  }
}

class Knight extends Hero {
  declare readonly [EVENTS]: Hero[typeof EVENTS] & { charged: { speed: number } };

  charge(): void {
    this.emit('charged', { speed: 1 });
    this.emit('hurt', 1);
    this.on('charged', ({ data }) => is<number>()(data.speed));
    // @ts-expect-error No such event.
    this.emit('chorged', { speed: 1 });
    // @ts-expect-error The base's data is still a number.
    this.emit('hurt', 'badly');
  }
}

export const knight: Hero = new Knight();

class Level extends Sprite<{ won: boolean; hurt: string }> {
  readonly hero = this.add(new Hero());

  override onEnter(stage: Stage): void {
    stage.emit('anything', 1);
    this.hero.on('hurt', ({ data }) => is<number>()(data), { owner: this });
  }
}

/** A class that declares nothing may still override both, with their untyped signatures. */
class Logger extends Sprite {
  override emit(name: string, data?: unknown): void {
    super.emit(name, data);
  }

  override on(type: string, listener: (event: never) => void): () => void {
    return super.on(type, listener as (event: SpriteEvent<Sprite>) => void);
  }
}

const scene = createScene<HeroEvents>();
scene.on('hurt', ({ data }) => is<number>()(data));
export const plain: [Sprite, Sprite, Stage] = [new Hero(), new Sprite<HeroEvents>(), scene];
export const hit = (sprite: Sprite): unknown => sprite instanceof Hero && sprite.hit();
export function narrow(value: unknown): void {
  if (!(value instanceof Sprite)) return;
  value.emit('anything', 1);
  value.on<number>('anything', ({ data }) => is<number>()(data));
  value.on('click', ({ localX }) => is<number>()(localX));
}
export function generic<Own extends Sprite, Name extends string>(sprite: Own, name: Name): void {
  sprite.emit(name, 1);
}

export const sprites = serve({ Hero, Knight, Level, Logger });
