import { atMost, cost, figure } from '../harness/statistics.mjs';
import { liveBytes } from '../harness/threads.mjs';
import { mode, pageMode } from '../modes.mjs';
import { scene } from '../scenes.mjs';

const COUNT = 100_000;
const FEW = 100;

const MODES = [
  pageMode('spritethread-auto'),
  pageMode('spritethread-webgl2', { renderer: 'webgl2', stubDraws: true }),
  mode('pixi-sprites-webgl', { stubDraws: true }),
];

/** Bytes a sprite on each thread: the growth from a few drawn sprites to many. */
async function bytesPerSprite(bench, engine) {
  const subject = await bench.open(engine, scene({ count: COUNT }), { count: FEW });
  const threads = await subject.threads();
  async function afterDrawing() {
    await subject.driver('steps', 2);
    return Promise.all(threads.map(liveBytes));
  }
  const before = await afterDrawing();
  if (engine.ours) await subject.engine('clear', 'destroy');
  await subject.engine('populate', COUNT);
  const [page, worker = 0] = (await afterDrawing()).map((bytes, i) => (bytes - before[i]) / (COUNT - FEW));
  await subject.close();
  return { page, worker, total: page + worker };
}

export const steady = true;
export const title = 'Memory per sprite, among 100,000 that are drawn and whose handles the page keeps';

export async function run(bench) {
  const raw = {};
  for (const engine of bench.chosen(MODES)) raw[engine.name] = await bytesPerSprite(bench, engine);
  const [auto, webgl2, pixi] = MODES.map(({ name }) => raw[name]?.total);
  return {
    raw,
    columns: ['bytes', 'page', 'worker', 'together'],
    rows: Object.entries(raw).map(([name, bytes]) => [name, ...Object.values(bytes).map(figure)]),
    figures: Object.entries(raw).flatMap(([name, parts]) =>
      Object.entries(parts).map(([part, bytes]) => cost(`${name}, ${part}, bytes`, [bytes])),
    ),
    targets: [
      atMost('Memory per sprite, both threads, against a PixiJS Sprite', Math.max(auto, webgl2) / pixi, 0.5),
    ],
  };
}
