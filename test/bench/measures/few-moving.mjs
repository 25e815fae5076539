import { scriptTimes } from '../harness/script-time.mjs';
import { atMost, median, sampleTable } from '../harness/statistics.mjs';
import { mode } from '../modes.mjs';
import { scene } from '../scenes.mjs';

const STAGES = {
  empty: { count: 0 },
  '10 of 50,000 moving': { count: 50_000, moving: 10 },
  'all 50,000 moving': { count: 50_000 },
};

export const title = 'Worker time when little changes';

export async function run(bench) {
  const subjects = [];
  for (const [name, fields] of Object.entries(STAGES)) {
    subjects.push(await bench.open({ ...mode('spritethread-auto'), name }, scene(fields)));
  }
  const raw = await scriptTimes(bench, subjects, 15);
  const [empty, few, all] = Object.values(raw).map(median);
  return {
    raw,
    ...sampleTable('ms a frame', raw),
    targets: [
      atMost('10 moving among 50,000: worker time against all moving', (few - empty) / (all - empty), 0.05),
    ],
  };
}
