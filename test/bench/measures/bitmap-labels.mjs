import { expectQuads, scriptTimes } from '../harness/script-time.mjs';
import { atMost, ratio, sampleTable } from '../harness/statistics.mjs';
import { scene } from '../scenes.mjs';

const COUNT = 1000;
const OURS = {
  name: 'spritethread-webgl2, BMFont',
  ours: true,
  adapter: 'spritethread-bitmap-labels',
  options: { renderer: 'webgl2' },
};
// Konva has no bitmap fonts.
const PEER = { name: 'pixi-bitmap-text-webgl', adapter: 'pixi-diagram', options: { kind: 'labels' } };

export const title =
  'Script time for 1,000 labels in a bitmap font that change in each frame, draw calls stubbed';

export async function run(bench) {
  const subjects = await bench.openChosen([OURS, PEER], scene({ count: COUNT }));
  await expectQuads(subjects, 5 * COUNT);
  const raw = await scriptTimes(bench, subjects, 15);
  const share = ratio(raw[OURS.name], raw[PEER.name]);
  return {
    raw,
    ...sampleTable('ms a frame', raw),
    targets: [
      atMost('1,000 changing labels in a BMFont: script time against PixiJS `BitmapText`', share, 0.5),
    ],
  };
}
