import { scriptTimes } from '../harness/script-time.mjs';
import { atMost, ratio, sampleTable } from '../harness/statistics.mjs';
import { pageMode } from '../modes.mjs';
import { scene } from '../scenes.mjs';

const MODES = [
  pageMode('spritethread-not-drawn', { hidden: true }),
  pageMode('spritethread-draws-stubbed', { renderer: 'webgl2', stubDraws: true }),
  { name: 'gsap-plain-objects', adapter: 'gsap' },
];

export const title = 'Script time for 10,000 eased tweens of x and y';

export async function run(bench) {
  const subjects = await bench.openChosen(MODES, scene({ count: 10_000 }));
  const starts = [];
  for (const subject of subjects) {
    starts.push(await subject.engine('firstX'));
    await subject.engine('tween', 20_000);
  }
  const raw = await scriptTimes(bench, subjects, 20);
  for (const [i, subject] of subjects.entries()) {
    if ((await subject.engine('firstX')) === starts[i]) throw new Error(`${subject.name} did not tween`);
  }
  const share = ratio(raw['spritethread-not-drawn'], raw['gsap-plain-objects']);
  return {
    raw,
    ...sampleTable('ms a frame', raw),
    targets: [atMost('10,000 tweens: script time against GSAP', share, 1)],
  };
}
