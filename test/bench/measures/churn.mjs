import { atMost, cost, figure } from '../harness/statistics.mjs';
import { liveBytes } from '../harness/threads.mjs';
import { pageMode } from '../modes.mjs';
import { scene } from '../scenes.mjs';

const AT_ONCE = 10_000;
const SETTLING = 100_000;

async function churn(subject, threads, verb, total) {
  for (let added = 0; added < total; added += AT_ONCE) {
    await subject.engine('populate', AT_ONCE);
    await subject.engine('clear', verb);
  }
  // A removed sprite goes only after the page has collected its handle and told the worker.
  for (let pass = 0; pass < 3; pass++) {
    for (const send of threads) await send('HeapProfiler.collectGarbage');
    await subject.driver('sleep', 50);
    await subject.engine('step');
  }
  return Promise.all(threads.map(liveBytes));
}

export const steady = true;
export const title = 'Memory after a million sprites are added and taken away, 10,000 at a time';

export async function run(bench) {
  const raw = [];
  for (const verb of ['remove', 'destroy']) {
    const subject = await bench.open(pageMode('spritethread'), scene({ count: AT_ONCE }), { count: null });
    const threads = await subject.threads();
    const settled = await churn(subject, threads, verb, SETTLING);
    const after = await churn(subject, threads, verb, bench.quick ? SETTLING : 1_000_000);
    for (const [i, thread] of ['page', 'worker'].entries()) {
      raw.push({ name: `${thread}, \`${verb}()\``, settled: settled[i], after: after[i] });
    }
    await subject.close();
  }
  const growth = Math.max(...raw.map(({ settled, after }) => 100 * (after / settled - 1)));
  return {
    raw,
    columns: ['kB', 'settled, after 100,000', 'afterwards'],
    rows: raw.map(({ name, settled, after }) => [name, figure(settled / 1000), figure(after / 1000)]),
    figures: raw.flatMap(({ name, settled, after }) => [
      cost(`${name}, kB settled`, [settled / 1000]),
      cost(`${name}, kB afterwards`, [after / 1000]),
    ]),
    targets: [atMost('Growth of either heap over a million sprites added and removed', growth, 10, '%')],
  };
}
