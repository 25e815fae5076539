import { scriptTimes } from '../harness/script-time.mjs';
import { atMost, ratio, sampleTable } from '../harness/statistics.mjs';
import { pageMode } from '../modes.mjs';
import { scene } from '../scenes.mjs';

const MODES = [
  pageMode('spritethread-not-drawn', { hidden: true }),
  pageMode('spritethread-draws-stubbed', { renderer: 'webgl2', stubDraws: true }),
  { name: 'gsap-plain-objects', adapter: 'gsap' },
];

/** `start` sets 10,000 sprites moving. `probe` reads one of them, to see that it has moved. */
const measure = ({ title, start, probe, target, limit }) => ({
  title,
  async run(bench) {
    const subjects = await bench.openChosen(MODES, scene({ count: 10_000 }));
    const starts = [];
    for (const subject of subjects) {
      starts.push(await subject.engine(probe));
      await subject.engine(...start);
    }
    const raw = await scriptTimes(bench, subjects, 20);
    for (const [i, subject] of subjects.entries()) {
      if ((await subject.engine(probe)) === starts[i]) throw new Error(`${subject.name} did not tween`);
    }
    const share = ratio(raw['spritethread-not-drawn'], raw['gsap-plain-objects']);
    return { raw, ...sampleTable('ms a frame', raw), targets: [atMost(target, share, limit)] };
  },
});

export const tweens = measure({
  title: 'Script time for 10,000 eased tweens of x and y',
  start: ['tween', 20_000],
  probe: 'firstX',
  target: '10,000 tweens: script time against GSAP',
  limit: 1,
});

export const timeline = measure({
  title: 'Script time for one timeline that eases x and y of 10,000 sprites, each from a time of its own',
  // The last step has begun before the warm-up ends.
  start: ['timeline', { ms: 20_000, gap: 0.05 }],
  probe: 'lastX',
  target: 'A timeline over 10,000 sprites: script time against GSAP',
  limit: 0.7,
});
