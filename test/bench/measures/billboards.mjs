import { expectQuads, scriptTimes } from '../harness/script-time.mjs';
import { atMost, ratio, sampleTable } from '../harness/statistics.mjs';
import { scene } from '../scenes.mjs';

const COUNTS = [500, 5000];
const nameOf = (count) => `spritethread-webgl2, ${count.toLocaleString('en')}`;

export const title = 'Script time to zoom over markers whose labels are billboards with priorities';

export async function run(bench) {
  const subjects = [];
  for (const count of COUNTS) {
    const options = { renderer: 'webgl2', stubDraws: true };
    const engine = { name: nameOf(count), ours: true, adapter: 'spritethread-billboards', options };
    const opened = await bench.openChosen([engine], scene({ count }));
    // Every marker, and some labels.
    await expectQuads(opened, count + 100);
    subjects.push(...opened);
  }
  const raw = await scriptTimes(bench, subjects, 20);
  const [few, many] = COUNTS.map((count) => raw[nameOf(count)]);
  return {
    raw,
    ...sampleTable('ms a frame', raw),
    targets: [
      atMost('5,000 billboards with priorities under a zoom: script time against 500', ratio(many, few), 15),
    ],
  };
}
