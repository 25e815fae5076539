import { expectQuads, scriptTimes } from '../harness/script-time.mjs';
import { atMost, ratio, sampleTable } from '../harness/statistics.mjs';
import { mode, pageMode } from '../modes.mjs';
import { FRAME_MS } from '../page/motion.js';
import { scene } from '../scenes.mjs';

const COUNT = 20_000;
const LIFE_FRAMES = 50;
const life = LIFE_FRAMES * FRAME_MS;
/** Pairs are ranges, or for `scale` and `alpha` the values at birth and death. All stay on the stage. */
const EMITTER = {
  rate: (1000 * COUNT) / life,
  life,
  speed: [50, 250],
  gravity: 100,
  scale: [1, 0.25],
  alpha: [1, 0.1],
};

export const title = 'Script time for 20,000 live particles, draw calls stubbed';

export async function run(bench) {
  const modes = [
    pageMode('spritethread', { renderer: 'webgl2', stubDraws: true }),
    { ...mode('phaser-images-webgl', { stubDraws: true }), name: 'phaser-emitter' },
  ];
  const subjects = await bench.openChosen(modes, scene({ count: 0 }));
  for (const subject of subjects) {
    await subject.engine('emit', EMITTER);
    await subject.driver('steps', LIFE_FRAMES);
  }
  await expectQuads(subjects, 0.97 * COUNT);
  const raw = await scriptTimes(bench, subjects, 15);
  const share = ratio(raw.spritethread, raw['phaser-emitter']);
  return {
    raw,
    ...sampleTable('ms a frame', raw),
    targets: [atMost("20,000 particles: script time against Phaser's emitter", share, 1)],
  };
}
