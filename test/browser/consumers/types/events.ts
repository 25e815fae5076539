import { createStage, type SpriteHandle, type Stage } from 'spritethread';
import type { sprites } from './events.worker.js';
import { is } from './is.js';

const stage = await createStage<typeof sprites>(document.body);
const hero = stage.spawn('Hero');
hero.on('hurt', ({ data }) => is<number>()(data));
hero.on('found', ({ data }) => is<Date>()(data.at));
hero.on('found', async ({ data }) => is<number>()(await data.coin.call('worth')));
hero.on('click', ({ localX }) => is<number>()(localX));
hero.on('won', ({ data }) => is<unknown>()(data));
hero.on<string>('other', ({ data }) => is<string>()(data));
stage.spawn('Knight').on('charged', ({ data }) => is<number>()(data.speed));
stage.spawn('Knight').on('hurt', ({ data }) => is<number>()(data));
stage.on('charged', ({ data }) => is<number>()(data.speed));
stage.spawn('Logger').on<string>('other', ({ data }) => is<string>()(data));

stage.on('won', ({ data }) => is<boolean>()(data));
stage.on('hurt', ({ data }) => is<number | string>()(data));
stage.on<string>('other', ({ data }) => is<string>()(data));

export function generic<Instance>(handle: SpriteHandle<Instance>, untyped: Stage): void {
  handle.on('click', ({ localX }) => is<number>()(localX));
  handle.on<string>('other', ({ data }) => is<string>()(data));
  untyped.on('won', ({ data }) => is<unknown>()(data));
}
