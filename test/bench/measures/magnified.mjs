import { cost, figure } from '../harness/statistics.mjs';
import { liveBytes } from '../harness/threads.mjs';
import { diagramMode } from '../modes.mjs';
import { scene } from '../scenes.mjs';

const SHAPES = { boxes: 'rect', paths: 'M0 0h9v9H0z' };
const ZOOMS = [1, 8, 16];

async function megabytes(bench, shape, zoom) {
  const subject = await bench.open(diagramMode('boxes', 'software'), scene({}), { count: null });
  const [, worker] = await subject.threads();
  await subject.engine('step');
  const before = await liveBytes(worker);
  await subject.engine('magnify', shape, zoom);
  const after = await liveBytes(worker);
  await subject.close();
  return (after - before) / 1e6;
}

export const steady = true;
export const title = 'Memory for ten bordered outlines of 300 px and more, by zoom, on the software renderer';

export async function run(bench) {
  const raw = {};
  for (const [name, shape] of Object.entries(SHAPES)) {
    raw[name] = [];
    for (const zoom of ZOOMS) raw[name].push(await megabytes(bench, shape, zoom));
  }
  return {
    raw,
    columns: ['MB', ...ZOOMS.map((zoom) => `${zoom}×`)],
    rows: Object.entries(raw).map(([name, sizes]) => [name, ...sizes.map(figure)]),
    figures: Object.entries(raw).map(([name, sizes]) => cost(`${name} at 16×, MB`, [sizes.at(-1)], 1)),
    targets: [],
  };
}
