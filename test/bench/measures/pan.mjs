import { expectQuads, scriptTimes } from '../harness/script-time.mjs';
import { atMost, ratio, sampleTable } from '../harness/statistics.mjs';
import { mode } from '../modes.mjs';
import { scene } from '../scenes.mjs';

const IN_VIEW = 2000;
/** The camera only trembles over these, so that they stay in view. */
const ALONE = { count: IN_VIEW, moving: 0, tour: { radius: 8, speed: 8 } };
const WORLD = {
  count: 200_000,
  moving: 0,
  world: { width: 8000, height: 6000 },
  tour: { radius: 2000, speed: 8 },
};
const touring = (fields, tour) => ({ ...fields, tour: { ...fields.tour, ...tour } });

const OURS = mode('spritethread-webgl2', { stubDraws: true });
const pixi = (name, options) => ({ name, adapter: 'pixi-world', options });

const CASES = [
  [OURS, '2,000 alone', ALONE],
  [OURS, '200,000', WORLD],
  [
    OURS,
    '200,000, 200 moving, 20 replaced, 20 restacked',
    touring({ ...WORLD, moving: 200 }, { changes: 20 }),
  ],
  [OURS, '2,000 alone, zooming', touring(ALONE, { zoom: 2 })],
  [OURS, '200,000, zooming', touring(WORLD, { zoom: 2 })],
  [pixi('pixi-sprites-webgl', {}), '200,000, all submitted', WORLD],
  [pixi('pixi-sprites-webgl', { cull: true }), '200,000, culled', WORLD],
];

export const title = 'Script time to pan over still sprites, 2,000 of which are in view';

export async function run(bench) {
  const subjects = [];
  for (const [engine, what, fields] of CASES) {
    subjects.push(
      ...(await bench.openChosen([{ ...engine, name: `${engine.name}, ${what}` }], scene(fields))),
    );
  }
  // A zoom of 2 shows a quarter of them.
  await expectQuads(subjects, IN_VIEW / 4);
  const raw = await scriptTimes(bench, subjects, 20);
  const [alone, world, changing, zoomAlone, zoomWorld] = CASES.map(
    ([{ name }, what]) => raw[`${name}, ${what}`],
  );
  return {
    raw,
    ...sampleTable('ms a frame', raw),
    targets: [
      atMost('A pan over 200,000: script time against the 2,000 in view alone', ratio(world, alone), 3),
      atMost('The same while some of them move, are replaced and are restacked', ratio(changing, alone), 3),
      atMost(
        'A zoom over 200,000: script time against the 2,000 in view alone',
        ratio(zoomWorld, zoomAlone),
        3,
      ),
    ],
  };
}
