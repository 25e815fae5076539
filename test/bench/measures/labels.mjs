import { expectQuads, scriptTimes } from '../harness/script-time.mjs';
import { atMost, ratio, sampleTable } from '../harness/statistics.mjs';
import { diagramMode } from '../modes.mjs';
import { scene } from '../scenes.mjs';

const COUNT = 1000;
const OURS = diagramMode('labels');
const PEER = { name: 'pixi-bitmap-text-webgl', adapter: 'pixi-diagram', options: { kind: 'labels' } };

export const title = 'Script time for 1,000 labels whose numbers change in each frame, draw calls stubbed';

export async function run(bench) {
  const subjects = await bench.openChosen([OURS, PEER], scene({ count: COUNT }));
  await expectQuads(subjects, COUNT);
  const raw = await scriptTimes(bench, subjects, 15);
  const share = ratio(raw[OURS.name], raw[PEER.name]);
  return {
    raw,
    ...sampleTable('ms a frame', raw),
    targets: [atMost('1,000 changing labels: script time against PixiJS `BitmapText`', share, 0.5)],
  };
}
