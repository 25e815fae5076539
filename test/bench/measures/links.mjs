import { expectQuads, scriptTimes } from '../harness/script-time.mjs';
import { atMost, cost, interleave, median, ratio, spread } from '../harness/statistics.mjs';
import { scene } from '../scenes.mjs';

const COUNT = 10_000;
const ours = (renderer, stubDraws) => ({
  name: `spritethread-${renderer}`,
  ours: true,
  adapter: 'spritethread-network',
  options: { renderer, stubDraws },
});
const pixi = (kind, renderer, stubDraws) => ({
  name: `pixi-${kind}-${renderer}`,
  adapter: 'pixi-network',
  options: { kind, renderer, stubDraws },
});
const KONVA = { name: 'konva', adapter: 'konva-network', options: {} };

const STUBBED = [ours('webgl2', true), pixi('strokes', 'webgl', true), pixi('sprites', 'webgl', true)];
const DRAWN = [
  ours('auto'),
  pixi('strokes', 'canvas'),
  pixi('strokes', 'webgl'),
  pixi('sprites', 'webgl'),
  KONVA,
];

export const title =
  '10,000 links between 1,000 moving nodes: script time with draw calls stubbed, and frame time';

/** Ours against the best of the others. */
function share(samples, name) {
  const peers = Object.keys(samples).filter((other) => other !== name);
  return ratio(samples[name], peers.map((peer) => samples[peer]).sort((a, b) => median(a) - median(b))[0]);
}

export async function run(bench) {
  const stubbed = await bench.openChosen(STUBBED, scene({ count: COUNT }));
  await expectQuads(stubbed, COUNT);
  const script = await scriptTimes(bench, stubbed, 20);
  await bench.closePages();

  const drawn = await bench.openChosen(DRAWN, scene({ count: COUNT }), {
    browser: await bench.browser('unpaced'),
  });
  for (const subject of drawn) await subject.frameTime(500);
  const frame = await interleave(drawn, bench.rounds, (subject) => subject.frameTime(600));
  const samples = Object.entries({ script, frame }).flatMap(([kind, byName]) =>
    Object.entries(byName).map(([name, values]) => [`${name}, ${kind} time`, values]),
  );
  return {
    raw: { script, frame },
    columns: ['', 'ms a frame'],
    rows: samples.map(([name, values]) => [name, spread(values)]),
    figures: samples.map(([name, values]) => cost(`${name}, ms a frame`, values)),
    targets: [
      atMost(
        "10,000 moving links: script time against the best peer's",
        share(script, STUBBED[0].name),
        0.25,
      ),
      atMost(
        "10,000 moving links: `auto`'s frame time against the best peer's",
        share(frame, DRAWN[0].name),
        0.25,
      ),
    ],
  };
}
