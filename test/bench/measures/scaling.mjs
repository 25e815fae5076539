import { atMost, cost, figure, interleave, ratio, spread } from '../harness/statistics.mjs';
import { pageMode } from '../modes.mjs';
import { scene } from '../scenes.mjs';

const SIZES = [10_000, 100_000];
const VERBS = ['adding', 'moving', 'removing'];

async function busyDuring(subject, ...call) {
  const before = await subject.engine('counters');
  await subject.engine(...call);
  return (await subject.engine('counters')).busy - before.busy;
}

/** Nanoseconds a sprite for each verb, from the page's call to the end of the frame that shows it. */
async function costs(subject, count) {
  const emptyTick = await subject.scriptTime(3);
  const perSprite = (ms) => (1e6 * (ms - emptyTick)) / count;
  return {
    adding: perSprite(await busyDuring(subject, 'populate', count)),
    moving: perSprite(await subject.scriptTime(3)),
    removing: perSprite(await busyDuring(subject, 'clear', 'remove')),
  };
}

export const title = 'Time per sprite, through page handles, draw calls stubbed';

export async function run(bench) {
  const engine = pageMode('spritethread', { renderer: 'webgl2', stubDraws: true });
  const stages = [];
  for (const count of SIZES) {
    const subject = await bench.open(engine, scene({ count }), { count: null });
    // Code that is still cold would make the small size look dear, and so the ratio good.
    for (let warmed = 0; warmed < SIZES[1]; warmed += count) await costs(subject, count);
    stages.push({ name: count, subject });
  }
  const raw = await interleave(stages, bench.rounds, ({ name, subject }) => costs(subject, name));
  const bySize = (verb) => SIZES.map((count) => raw[count].map((sample) => sample[verb]));
  return {
    raw,
    columns: ['ns a sprite, both threads', '10,000', '100,000'],
    rows: VERBS.map((verb) => [verb, ...bySize(verb).map(spread)]),
    figures: VERBS.flatMap((verb) =>
      bySize(verb).map((samples, i) => cost(`${verb} ${figure(SIZES[i])}, ns a sprite`, samples)),
    ),
    targets: VERBS.map((verb) => {
      const [small, large] = bySize(verb);
      return atMost(`Time per sprite for ${verb}: 100,000 against 10,000`, ratio(large, small), 2);
    }),
  };
}
