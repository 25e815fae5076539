import { figure } from './statistics.mjs';

const LINES = 14;

function printHottest(name, { nodes, samples, timeDeltas }) {
  const labels = new Map(
    nodes.map(({ id, callFrame: { functionName, url, lineNumber } }) => [
      id,
      `${functionName || '(anonymous)'} ${url && `${url.split('/').at(-1)}:${lineNumber + 1}`}`.trim(),
    ]),
  );
  const times = new Map();
  for (const [i, id] of samples.entries()) {
    times.set(labels.get(id), (times.get(labels.get(id)) ?? 0) + timeDeltas[i] / 1000);
  }
  times.delete('(idle)');
  console.log(`\nSelf time in ${name}`);
  for (const [label, ms] of [...times].sort((a, b) => b[1] - a[1]).slice(0, LINES)) {
    console.log(`${figure(ms).padStart(9)} ms  ${label}`);
  }
}

/** Profiles a subject's threads until the returned function is called, which prints the hottest functions. */
export async function startProfile(subject) {
  const threads = await subject.threads();
  for (const send of threads) {
    await send('Profiler.enable');
    await send('Profiler.start');
  }
  return async () => {
    for (const [i, send] of threads.entries()) {
      printHottest(`${subject.name}, ${i ? 'worker' : 'page'}`, (await send('Profiler.stop')).profile);
    }
  };
}
