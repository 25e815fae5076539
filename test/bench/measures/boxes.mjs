import { expectQuads, scriptTimes } from '../harness/script-time.mjs';
import { atMost, ratio, sampleTable } from '../harness/statistics.mjs';
import { diagramMode } from '../modes.mjs';
import { scene } from '../scenes.mjs';

const COUNT = 1000;
const [BOXES, IMAGES] = ['boxes', 'images'].map((kind) => diagramMode(kind));
const PEER = { name: 'pixi-graphics-webgl', adapter: 'pixi-diagram', options: { kind: 'boxes' } };

export const title =
  'Script time to zoom from 1× to 7× over 1,000 bordered, rounded boxes, draw calls stubbed';

export async function run(bench) {
  const subjects = await bench.openChosen([BOXES, IMAGES, PEER], scene({ count: COUNT, mostZoom: 7 }));
  await expectQuads(subjects, COUNT);
  const raw = await scriptTimes(bench, subjects, 30);
  const share = ratio(raw[BOXES.name], raw[IMAGES.name]);
  return {
    raw,
    ...sampleTable('ms a frame', raw),
    targets: [atMost('A zoom over 1,000 boxes: script time against 1,000 images', share, 3)],
  };
}
