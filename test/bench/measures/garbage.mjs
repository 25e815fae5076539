import { atMost, cost, figure } from '../harness/statistics.mjs';
import { allocatedBytes } from '../harness/threads.mjs';
import { mode, pageMode } from '../modes.mjs';
import { scene } from '../scenes.mjs';

const SIZES = [2000, 20_000];
const STEPS = 30;
/** The sampling's noise. The least that a sprite can allocate, one boxed number, is 12 bytes. */
const NOISE_PER_SPRITE = 0.1;

const MODES = [
  mode('spritethread-auto'),
  mode('spritethread-webgl2', { stubDraws: true }),
  pageMode('spritethread-batch-from-page', { batch: true }),
  mode('pixi-sprites-webgl', { stubDraws: true }),
];

async function bytesPerFrame(bench, engine, count) {
  const subject = await bench.open(engine, scene({ count, turns: true }));
  // Code allocates until the optimising compiler has been over it.
  await subject.driver('steps', 2 * STEPS);
  const bytes = await allocatedBytes(await subject.threads(), () => subject.driver('steps', STEPS));
  await subject.close();
  return bytes / STEPS;
}

export const title = 'Garbage per steady frame, both threads';

export async function run(bench) {
  const raw = {};
  const growths = [];
  for (const engine of bench.chosen(MODES)) {
    const small = await bytesPerFrame(bench, engine, SIZES[0]);
    const large = await bytesPerFrame(bench, engine, SIZES[1]);
    raw[engine.name] = [small, large];
    if (engine.ours) growths.push(Math.max(0, large - small) / (SIZES[1] - SIZES[0]));
  }
  return {
    raw,
    columns: ['bytes a frame', ...SIZES.map((count) => `${figure(count)} sprites`)],
    rows: Object.entries(raw).map(([name, bytes]) => [name, ...bytes.map(figure)]),
    figures: Object.entries(raw).flatMap(([name, bytes]) =>
      SIZES.map((count, i) => cost(`${name}, ${figure(count)} sprites, bytes a frame`, [bytes[i]])),
    ),
    targets: [
      atMost('Garbage a frame for each further sprite', Math.max(...growths), NOISE_PER_SPRITE, ' bytes'),
    ],
  };
}
