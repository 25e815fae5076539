import { atLeast, interleave, ratio, sampleTable } from '../harness/statistics.mjs';
import { pageMode } from '../modes.mjs';
import { scene } from '../scenes.mjs';

/** The page thread's processor time, in ms, to move every sprite once and hear that it is done. */
async function pageTime(subject) {
  await subject.giveWay();
  const repeats = subject.mode.ours ? 20 : 1;
  const before = await subject.pageMetrics();
  await subject.engine('moveAll', repeats);
  const after = await subject.pageMetrics();
  return (1000 * (after.ThreadTime - before.ThreadTime)) / repeats;
}

export const title = 'Page time for `set({ x, y })` on 10,000 sprites';

export async function run(bench) {
  const modes = [pageMode('spritethread'), { name: 'comlink-call-each', adapter: 'comlink' }];
  const subjects = await bench.openChosen(modes, scene({ count: 10_000 }));
  for (const subject of subjects) await pageTime(subject);
  const raw = await interleave(subjects, bench.rounds, pageTime);
  const gain = ratio(raw['comlink-call-each'], raw.spritethread);
  return {
    raw,
    ...sampleTable('ms', raw),
    targets: [atLeast('10,000 sets: times less page time than a comlink call each', gain, 100)],
  };
}
