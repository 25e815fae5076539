import { expectQuads, scriptTimes } from '../harness/script-time.mjs';
import { atMost, ratio, sampleTable } from '../harness/statistics.mjs';
import { mode, pageMode } from '../modes.mjs';
import { scene } from '../scenes.mjs';

const COUNT = 100_000;
const OPTIONS = { renderer: 'webgl2', batch: true, stubDraws: true };
const OURS = [
  pageMode('spritethread-set-from-page', OPTIONS),
  { ...mode('spritethread-webgl2', OPTIONS), name: 'spritethread-set-in-worker' },
];

export const title = 'Script time for a batch of 100,000 that move and rotate, draw calls stubbed';

export async function run(bench) {
  const modes = [...OURS, mode('pixi-particles-webgl', { stubDraws: true })];
  const subjects = await bench.openChosen(modes, scene({ count: COUNT, turns: true }));
  await expectQuads(subjects, COUNT);
  const raw = await scriptTimes(bench, subjects, 15);
  const worse = Math.max(...OURS.map(({ name }) => ratio(raw[name], raw['pixi-particles-webgl'])));
  return {
    raw,
    ...sampleTable('ms a frame, both threads', raw),
    targets: [atMost('A batch of 100,000: script time against ParticleContainer', worse, 0.8)],
  };
}
