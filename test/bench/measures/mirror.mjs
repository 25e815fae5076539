import { setTimeout as sleep } from 'node:timers/promises';
import { cost, figure } from '../harness/statistics.mjs';
import { pageMode } from '../modes.mjs';
import { scene } from '../scenes.mjs';

export const steady = true;
export const title = 'Processor time of the page in 2 s, while 5,000 rows move';

const CASES = ['no `access`', '`access` on each', 'and one has the focus'];

export async function run(bench) {
  const raw = {};
  const ours = { ...pageMode('spritethread'), adapter: 'spritethread-access' };
  for (const subject of await bench.openChosen([ours], scene({ count: 5000 }))) {
    for (const [index, name] of CASES.entries()) {
      await subject.engine('move', index > 0);
      if (index > 1) await subject.page.focus('[role=option]');
      await sleep(500);
      const drawn = await subject.engine('draws');
      const before = await subject.pageMetrics();
      await sleep(2000);
      const after = await subject.pageMetrics();
      const frames = (await subject.engine('draws')) - drawn;
      if (frames < 2) throw new Error('The rows did not move');
      raw[name] = { frames, page: 1000 * (after.ThreadTime - before.ThreadTime) };
    }
  }
  const results = Object.entries(raw);
  return {
    raw,
    columns: ['', 'frames drawn', 'ms'],
    rows: results.map(([name, { frames, page }]) => [name, figure(frames), figure(page)]),
    figures: results.map(([name, { page }]) => cost(`${name}, ms`, [page])),
    targets: [],
  };
}
