import { atMost, cost, interleave, ratio, spread } from '../harness/statistics.mjs';
import { pageMode } from '../modes.mjs';
import { scene } from '../scenes.mjs';

const REPEATS = 10;

/** Runs in the page. The rows are made beforehand, since neither engine makes them. */
function prepare(repeats) {
  globalThis.samples = Array.from({ length: repeats }, () => globalThis.driver.engine('nextRows'));
}

/** Runs in the page. Gives the ms for which showing the samples holds the thread. */
async function timeHeld() {
  const { driver, samples } = globalThis;
  let held = 0;
  for (const rows of samples) {
    const began = performance.now();
    driver.engine('show', rows);
    // Our packet is sent in a microtask, which runs before this one.
    await null;
    held += performance.now() - began;
    await driver.engine('shown');
  }
  return held;
}

async function showsLastSample() {
  const row = globalThis.samples.at(-1).at(-1);
  return (await globalThis.driver.engine('xOf', row)) === row.x;
}

/** The `clock` stops once the call is over and all is sent. `processor` runs on through answers, style and paint. */
async function pageTime(subject) {
  await subject.giveWay();
  await subject.page.evaluate(prepare, REPEATS);
  const before = await subject.pageMetrics();
  const held = await subject.page.evaluate(timeHeld);
  const after = await subject.pageMetrics();
  if (!(await subject.page.evaluate(showsLastSample))) throw new Error(`${subject.name} shows stale rows`);
  return { clock: held / REPEATS, processor: (1000 * (after.ThreadTime - before.ThreadTime)) / REPEATS };
}

export const title = 'Page time for `sync` of 10,000 moved rows';

export async function run(bench) {
  const ours = { ...pageMode('spritethread'), adapter: 'spritethread-collection' };
  const subjects = await bench.openChosen([ours, { name: 'd3', adapter: 'd3' }], scene({ count: 10_000 }));
  for (const subject of subjects) await pageTime(subject);
  const raw = await interleave(subjects, bench.rounds, pageTime);
  const samplesOf = (name, kind) => raw[name]?.map((sample) => sample[kind]);
  const kinds = ['clock', 'processor'];
  const names = Object.keys(raw);
  const share = (kind) => ratio(samplesOf('spritethread', kind), samplesOf('d3', kind));
  return {
    raw,
    columns: ['', 'ms by the clock, until all is sent', 'ms of processor time, until it shows'],
    rows: names.map((name) => [name, ...kinds.map((kind) => spread(samplesOf(name, kind)))]),
    figures: names.flatMap((name) => kinds.map((kind) => cost(`${name}, ${kind} ms`, samplesOf(name, kind)))),
    targets: [
      atMost("10,000 moved rows: all page time, as a share of a D3 join's", share('processor'), 0.2),
      atMost(
        "10,000 moved rows: the call and its sending, as a share of a D3 join's script",
        share('clock'),
        0.2,
      ),
    ],
  };
}
