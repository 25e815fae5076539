import { setTimeout as sleep } from 'node:timers/promises';
import { PNG } from 'pngjs';
import { atMost, interleave, ratio, sampleTable } from '../harness/statistics.mjs';
import { mode } from '../modes.mjs';
import { scene } from '../scenes.mjs';

const SIDE = 480;
const STEPS = 6;
const SCENE = scene({ count: 40, art: 'large', turns: true });
const [OURS, PEER] = ['spritethread-webgl2', 'pixi-particles-webgl'];
/** In levels of a channel, on average. A sprite that is left out, or sampled coarsely, shifts the picture by more. */
const MOST_DIFFERENCE = 1;

export const title = `Frame time on WebGL2 for 40 sprites of ${SIDE} px, which is the shader's work for each pixel`;

/** The scene, with the middle of each large disc as its frame. */
async function open(bench, chosen) {
  const subject = await bench.openPage(chosen, SCENE, await bench.browser('unpaced'));
  const [script, { art, ...rest }, options] = subject.creation;
  const frames = art.frames.map(({ x, y, width }) => {
    const margin = (width - SIDE) / 2;
    return { x: x + margin, y: y + margin, width: SIDE, height: SIDE };
  });
  await subject.driver('create', script, { ...rest, art: { ...art, frames } }, options);
  await subject.engine('populate', SCENE.count);
  await subject.driver('steps', 2);
  return subject;
}

async function differenceBetween(subjects) {
  // A worker's frame can take a while to reach the screen.
  await sleep(500);
  const pictures = [];
  for (const { page } of subjects) pictures.push(PNG.sync.read(await page.screenshot()).data);
  const [one, other] = pictures;
  return one.reduce((sum, level, at) => sum + Math.abs(level - other[at]), 0) / (one.length * 0.75);
}

/** Stepped, so that both draw the same frames. Left running, ours also draws from a timer when frames take over 50 ms. */
async function steppedFrameTime(subject) {
  await subject.giveWay();
  return (await subject.driver('steps', STEPS)).elapsed / STEPS;
}

export async function run(bench) {
  const subjects = [];
  for (const chosen of bench.chosen([mode(OURS), mode(PEER)])) subjects.push(await open(bench, chosen));
  const difference = subjects.length > 1 ? await differenceBetween(subjects) : 0;
  const raw = await interleave(subjects, bench.rounds, steppedFrameTime);
  return {
    raw,
    fault: difference > MOST_DIFFERENCE && `the pictures differ by ${difference.toFixed(2)} levels`,
    ...sampleTable('ms a frame', raw),
    targets: [
      atMost(
        `40 sprites of ${SIDE} px on WebGL2: frame time against ParticleContainer`,
        ratio(raw[OURS], raw[PEER]),
        1.2,
      ),
    ],
  };
}
