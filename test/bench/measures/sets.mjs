import { atLeast, cost, interleave, ratio, spread } from '../harness/statistics.mjs';
import { pageMode } from '../modes.mjs';
import { scene } from '../scenes.mjs';

/** Runs in the page. Gives the ms for which moving every sprite holds the thread, summed over `repeats`. */
async function timeHeld(repeats) {
  let held = 0;
  for (let i = 0; i < repeats; i++) {
    const began = performance.now();
    const answered = globalThis.driver.engine('moveAll', 1);
    // Our packet is sent in a microtask, which runs before this one.
    await null;
    held += performance.now() - began;
    await answered;
  }
  return held;
}

/** The `clock` stops once all is sent. The thread's `processor` time runs on until the worker's answers are in. */
async function pageTime(subject) {
  await subject.giveWay();
  const repeats = subject.mode.ours ? 20 : 1;
  const before = await subject.pageMetrics();
  const held = await subject.page.evaluate(timeHeld, repeats);
  const after = await subject.pageMetrics();
  return { clock: held / repeats, processor: (1000 * (after.ThreadTime - before.ThreadTime)) / repeats };
}

export const title = 'Page time for `set({ x, y })` on 10,000 sprites';

export async function run(bench) {
  const modes = [pageMode('spritethread'), { name: 'comlink-call-each', adapter: 'comlink' }];
  const subjects = await bench.openChosen(modes, scene({ count: 10_000 }));
  for (const subject of subjects) await pageTime(subject);
  const raw = await interleave(subjects, bench.rounds, pageTime);
  const samplesOf = (name, kind) => raw[name]?.map((sample) => sample[kind]);
  const kinds = ['clock', 'processor'];
  const names = Object.keys(raw);
  const gain = ratio(samplesOf('comlink-call-each', 'clock'), samplesOf('spritethread', 'clock'));
  return {
    raw,
    columns: ['', 'ms by the clock, until all is sent', 'ms of processor time, until the answer'],
    rows: names.map((name) => [name, ...kinds.map((kind) => spread(samplesOf(name, kind)))]),
    figures: names.flatMap((name) => kinds.map((kind) => cost(`${name}, ${kind} ms`, samplesOf(name, kind)))),
    targets: [atLeast('10,000 sets: times less page time by the clock than a comlink call each', gain, 150)],
  };
}
