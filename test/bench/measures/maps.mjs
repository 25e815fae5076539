import { PNG } from 'pngjs';
import { expectQuads, scriptTimes } from '../harness/script-time.mjs';
import { atMost, cost, figure, interleave, median, ratio, spread } from '../harness/statistics.mjs';
import { liveBytes } from '../harness/threads.mjs';
import { SHARES } from '../page/terrain.js';
import { scene } from '../scenes.mjs';

const SMALL = 100;
const LARGE = 1000;
const TERRAIN = scene({ art: 'terrain' });
/** A whole zoom in and out. */
const STEPS = 120;
/** Phaser's plain layers filter each tile by itself, and none of its layers has shrunk copies. */
const MOST_DIFFERENCE = 14;

const ours = (renderer, stubDraws, suffix = '') => ({
  name: `spritethread-${renderer}${suffix}`,
  ours: true,
  adapter: 'spritethread-terrain',
  options: { renderer, stubDraws },
});
const phaser = (layer, renderer, stubDraws) => ({
  name: `phaser-${layer === 'gpuLayer' ? 'gpu-layer' : 'layer'}-${renderer}`,
  adapter: 'phaser-terrain',
  options: { layer, renderer, stubDraws },
});

const OVER_SMALL = ours('webgl2', true, ', 100×100');
const STUBBED = [ours('webgl2', true), phaser('layer', 'webgl', true), phaser('gpuLayer', 'webgl', true)];
const DRAWN = [
  ours('auto'),
  phaser('layer', 'canvas'),
  phaser('layer', 'webgl'),
  phaser('gpuLayer', 'webgl'),
];

export const title = 'Panning and zooming over a 1,000×1,000 map of three layers';

const bestPeer = (samples) =>
  Object.keys(samples)
    .filter((name) => name.startsWith('phaser'))
    .map((name) => samples[name])
    .sort((a, b) => median(a) - median(b))[0];

/** All have been stepped equally often, so they must show the same part of the same map. */
async function expectOnePicture(subjects) {
  let first;
  for (const subject of subjects) {
    await subject.driver('steps', STEPS / 3);
    const { data } = PNG.sync.read(await subject.page.screenshot());
    first ??= data;
    const difference =
      data.reduce((sum, level, at) => sum + Math.abs(level - first[at]), 0) / (data.length * 0.75);
    if (difference > MOST_DIFFERENCE)
      throw new Error(`${subject.name} is off by ${figure(difference)} levels`);
  }
}

/** The growth of both threads from the small map to the large one, for each cell that holds a tile. */
async function bytesPerTile(bench, engine) {
  const totals = [];
  for (const count of [SMALL, LARGE]) {
    const subject = await bench.open(engine, TERRAIN, { count });
    await subject.driver('steps', STEPS);
    const bytes = await Promise.all((await subject.threads()).map(liveBytes));
    totals.push(bytes.reduce((sum, each) => sum + each));
    await subject.close();
  }
  return (totals[1] - totals[0]) / ((LARGE ** 2 - SMALL ** 2) * SHARES.reduce((sum, share) => sum + share));
}

export async function run(bench) {
  const stubbed = [
    ...(await bench.openChosen([OVER_SMALL], TERRAIN, { count: SMALL })),
    ...(await bench.openChosen(STUBBED, TERRAIN, { count: LARGE })),
  ];
  await expectQuads(stubbed, SHARES.length);
  const script = await scriptTimes(bench, stubbed, STEPS);
  await bench.closePages();

  const drawn = await bench.openChosen(DRAWN, TERRAIN, {
    count: LARGE,
    browser: await bench.browser('unpaced'),
  });
  await expectOnePicture(drawn);
  // By whole zooms, since the cost of a frame follows the zoom.
  const frame = await interleave(drawn, bench.rounds, (subject) => subject.frameTime(0, STEPS));
  await bench.closePages();

  const memory = {};
  for (const engine of bench.chosen([DRAWN[0], STUBBED[0], STUBBED[1]]))
    memory[engine.name] = [await bytesPerTile(bench, engine)];

  const samples = Object.entries({ 'script ms': script, 'frame ms': frame, 'bytes a tile': memory }).flatMap(
    ([kind, byName]) => Object.entries(byName).map(([name, values]) => [`${name}, ${kind}`, values]),
  );
  const own = script[STUBBED[0].name];
  return {
    raw: { script, frame, memory },
    columns: ['', 'result'],
    rows: samples.map(([name, values]) => [name, spread(values)]),
    figures: samples.map(([name, values]) => cost(name, values)),
    targets: [
      atMost(
        'A tour of a 1,000×1,000 map: script time against a 100×100 one',
        ratio(own, script[OVER_SMALL.name]),
        1.5,
      ),
      atMost("That tour: script time against Phaser's best layer", ratio(own, bestPeer(script)), 1),
      atMost(
        "That tour: `auto`'s frame time against Phaser's best layer",
        ratio(frame[DRAWN[0].name], bestPeer(frame)),
        1 / 3,
      ),
      atMost(
        'Memory for each tile of a map',
        Math.max(memory[DRAWN[0].name], memory[STUBBED[0].name]),
        8,
        ' bytes',
      ),
    ],
  };
}
