import { expectQuads, scriptTimes } from '../harness/script-time.mjs';
import { atMost, ratio, sampleTable } from '../harness/statistics.mjs';
import { mode } from '../modes.mjs';
import { scene } from '../scenes.mjs';

const COUNT = 50_000;
const ALL = { width: 40.5, height: 24.5, flipX: true, blend: 'add' };
const OURS = mode('spritethread-webgl2', { stubDraws: true });
const PIXI = { name: 'pixi-sprites-webgl', adapter: 'pixi-world', options: {} };

const CASES = [
  [OURS, 'plain', {}],
  [OURS, 'width and height', { width: ALL.width, height: ALL.height }],
  [OURS, 'flipX', { flipX: true }],
  [OURS, 'blend', { blend: 'add' }],
  [OURS, 'all four', ALL],
  [PIXI, 'all four', ALL],
];

export const title = 'Script time for 50,000 moving sprites that are stretched, flipped or blended';

export async function run(bench) {
  const subjects = [];
  for (const [engine, what, props] of CASES) {
    const named = { ...engine, name: `${engine.name}, ${what}` };
    subjects.push(...(await bench.openChosen([named], scene({ count: COUNT, turns: true, props }))));
  }
  await expectQuads(subjects, COUNT);
  const raw = await scriptTimes(bench, subjects, 10);
  const [plain, ...others] = CASES.filter(([{ ours }]) => ours).map(
    ([, what]) => raw[`${OURS.name}, ${what}`],
  );
  const worst = Math.max(...others.map((samples) => ratio(samples, plain)));
  return {
    raw,
    ...sampleTable('ms a frame', raw),
    targets: [atMost('Stretched, flipped or blended sprites: script time against plain ones', worst, 1.3)],
  };
}
