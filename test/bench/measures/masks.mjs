import { setTimeout as sleep } from 'node:timers/promises';
import { PNG } from 'pngjs';
import { atMost, cost, interleave, median, ratio, sampleTable } from '../harness/statistics.mjs';
import { scene } from '../scenes.mjs';

const ours = (name, renderer, kind) => ({
  name: `spritethread-${renderer}, ${name}`,
  ours: true,
  adapter: 'spritethread-masks',
  options: { renderer, kind },
});
const OWN_SHAPE = ours("mask: 'shape'", 'auto', 'shape');
const MODES = [
  OWN_SHAPE,
  ours('a rounded sprite', 'auto', 'sprite'),
  ours('through buffers', 'auto', 'buffer'),
  ours("mask: 'shape'", 'canvas2d', 'shape'),
  { name: 'pixi-canvas', adapter: 'pixi-masks', options: { renderer: 'canvas' } },
  { name: 'pixi-webgl', adapter: 'pixi-masks', options: { renderer: 'webgl' } },
  { name: 'konva', adapter: 'konva-masks', options: {} },
];
/** In mean levels of a channel. Hard edges cost less, and leaving the masks out several times as much. */
const MOST_ERROR = 2;

export const title = 'Frame time: 50 rounded masks, each over 20 moving sprites';

/** Throws unless all show the same first frame. */
async function comparePictures(subjects) {
  let first;
  for (const subject of subjects) {
    await subject.driver('steps', 1);
    await sleep(200);
    const { data } = PNG.sync.read(await subject.page.screenshot());
    first ??= data;
    const error = data.reduce((sum, level, i) => sum + Math.abs(level - first[i]), 0) / (data.length * 0.75);
    if (error > MOST_ERROR)
      throw new Error(`${subject.name}: its picture is off by ${error.toFixed(2)} levels`);
  }
}

export async function run(bench) {
  const browser = await bench.browser('unpaced');
  const subjects = await bench.openChosen(MODES, scene({ count: 1000 }), { browser });
  await comparePictures(subjects);
  for (const subject of subjects) await subject.frameTime(400);
  const raw = await interleave(subjects, bench.rounds, (subject) => subject.frameTime(400));
  const timesOf = (isOurs) => subjects.filter(({ mode }) => Boolean(mode.ours) === isOurs);
  const [best] = timesOf(false)
    .map(({ name }) => raw[name])
    .sort((a, b) => median(a) - median(b));
  return {
    raw,
    ...sampleTable('ms a frame', raw),
    figures: timesOf(true).map(({ name }) => cost(`${name}, ms a frame`, raw[name])),
    targets: [
      atMost("50 rounded masks: frame time against the best peer's", ratio(raw[OWN_SHAPE.name], best), 0.33),
    ],
  };
}
