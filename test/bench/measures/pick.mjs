import { atMost, cost, interleave, ratio, spread } from '../harness/statistics.mjs';
import { mode } from '../modes.mjs';
import { scene } from '../scenes.mjs';

const SIZES = [10_000, 100_000];
const STEPS = 15;
const OURS = mode('spritethread-webgl2', { stubDraws: true });
const PIXI = { name: 'pixi-sprites-webgl', adapter: 'pixi-world', options: {} };

/** A world that grows with its sprites, so that 500 are in view and a third of the picks miss. */
function spreadOut(count, tour) {
  const scale = Math.sqrt(count / 500);
  return scene({ count, moving: 0, world: { width: 800 * scale, height: 600 * scale }, tour });
}

/** Dots that are all in view, and hit less often. */
const crowded = (count, tour) => scene({ count, moving: 0, props: { width: 3, height: 3 }, tour });

/** Each gives a scene for a number of sprites. A frame's time is shared among its picks; a hover has one. */
const CASES = [
  [OURS, 'a pick in a wide world', (count) => spreadOut(count, { picks: 2000 })],
  [OURS, 'a pick among dots all in view', (count) => crowded(count, { picks: 2000 })],
  [
    OURS,
    'a frame of a pan under the pointer',
    (count) => spreadOut(count, { radius: 900, speed: 8, hovers: true }),
  ],
  [PIXI, 'a pick in a wide world', (count) => spreadOut(count, { picks: 2 })],
];

async function microseconds({ subject, picks = 1 }) {
  await subject.giveWay();
  const { busy, hits } = await subject.driver('steps', STEPS);
  if (hits === 0) throw new Error(`${subject.name} hit nothing`);
  return (1000 * busy) / STEPS / picks;
}

export const title = 'Script time to find the sprite under a point';

export async function run(bench) {
  const raw = {};
  const targets = [];
  for (const [engine, what, sceneOf] of CASES) {
    if (bench.chosen([engine]).length === 0) continue;
    const stages = [];
    for (const count of SIZES) {
      const { tour } = sceneOf(count);
      const subject = await bench.open(engine, sceneOf(count));
      await subject.driver('steps', STEPS);
      if (tour.hovers) await subject.page.mouse.move(400, 300);
      await subject.driver('steps', 2 * STEPS);
      stages.push({ name: count, subject, picks: tour.picks });
    }
    const [small, large] = Object.values(await interleave(stages, bench.rounds, microseconds));
    raw[`${engine.name}, ${what}`] = [small, large];
    if (engine.ours) targets.push(atMost(`Time for ${what}: 100,000 against 10,000`, ratio(large, small), 2));
    await bench.closePages();
  }
  return {
    raw,
    columns: ['µs', '10,000', '100,000'],
    rows: Object.entries(raw).map(([name, sizes]) => [name, ...sizes.map(spread)]),
    figures: Object.entries(raw).flatMap(([name, sizes]) =>
      sizes.map((samples, i) => cost(`${name}, ${SIZES[i]} sprites, µs`, samples)),
    ),
    targets,
  };
}
