import { expectQuads, scriptTimes } from '../harness/script-time.mjs';
import { atMost, ratio, sampleTable } from '../harness/statistics.mjs';
import { mode } from '../modes.mjs';
import { scene } from '../scenes.mjs';

const COUNT = 100_000;

export const title = 'Script time for 100,000 sprites that move and rotate, draw calls stubbed';

export async function run(bench) {
  const modes = ['spritethread-webgl2', 'pixi-sprites-webgl'].map((name) => mode(name, { stubDraws: true }));
  const subjects = await bench.openChosen(modes, scene({ count: COUNT, turns: true }));
  await expectQuads(subjects, COUNT);
  const raw = await scriptTimes(bench, subjects, 10);
  const share = ratio(raw['spritethread-webgl2'], raw['pixi-sprites-webgl']);
  return {
    raw,
    ...sampleTable('ms a frame', raw),
    targets: [atMost('100,000 `Sprite` subclasses: script time against PixiJS Sprites', share, 0.2)],
  };
}
