import { scriptTimes } from '../harness/script-time.mjs';
import { atMost, figure, median, sampleTable } from '../harness/statistics.mjs';
import { mode } from '../modes.mjs';
import { scene } from '../scenes.mjs';

const SIZES = [1000, 10_000];
/** Each 32 px sprite has a square of this side to itself, on average. */
const ROOM = 64;

const KINDS = [
  { noun: 'sprites', modeName: 'spritethread-auto', label: 'Collisions' },
  { noun: 'items', modeName: 'spritethread-auto-batch', label: 'Collisions in a batch' },
];

export const title =
  'Worker time for collisions between two groups of moving sprites, and among the items of a batch, at one density';

/** The times of each size, only moving and then colliding. */
async function timesOf(bench, { noun, modeName }) {
  const subjects = [];
  for (const count of SIZES) {
    const side = Math.round(ROOM * Math.sqrt(count));
    // A stage this small draws next to nothing.
    const stage = scene({ count, width: 8, height: 8, world: { width: side, height: side } });
    for (const colliding of [false, true]) {
      const name = `${figure(count)} ${noun}, ${colliding ? 'colliding' : 'only moving'}`;
      const subject = await bench.open({ ...mode(modeName), name }, stage);
      if (colliding) await subject.engine('collide');
      // The same work for both sizes, so that the small one is not timed while its code is cold.
      await subject.engine('hurry', 300_000 / count);
      if (colliding && !(await subject.engine('collisions'))) throw new Error(`${name}: nothing collided`);
      subjects.push(subject);
    }
  }
  return scriptTimes(bench, subjects, 10);
}

export async function run(bench) {
  const raw = {};
  const targets = [];
  for (const kind of KINDS) {
    const times = await timesOf(bench, kind);
    const [fewMoving, fewColliding, manyMoving, manyColliding] = Object.values(times).map(median);
    if (fewColliding <= fewMoving)
      throw new Error('noise hid the cost of collisions, so this machine is too busy');
    const growth = (manyColliding - manyMoving) / (fewColliding - fewMoving);
    Object.assign(raw, times);
    targets.push(atMost(`${kind.label}: cost among 10,000 against 1,000`, growth, 15));
  }
  return { raw, ...sampleTable('ms a frame', raw), targets };
}
