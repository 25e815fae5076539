import { atMost, interleave, ratio, sampleTable } from '../harness/statistics.mjs';
import { mode, pageMode } from '../modes.mjs';
import { scene } from '../scenes.mjs';

const PEERS = ['pixi-sprites-webgl', 'pixi-sprites-canvas', 'phaser-images-webgl', 'phaser-images-canvas'];

export const title = 'From import to the first frame of one sprite, with an empty cache';

export async function run(bench) {
  const modes = bench.chosen([pageMode('spritethread'), ...PEERS.map((name) => mode(name))]);
  const raw = await interleave(modes, bench.rounds, async (engine) => {
    const subject = await bench.openPage(engine, scene({ count: 1 }));
    const ms = await subject.driver('timeFirstFrame', ...subject.creation);
    await subject.close();
    return ms;
  });
  const worst = Math.max(...PEERS.map((name) => ratio(raw.spritethread, raw[name])));
  return {
    raw,
    ...sampleTable('ms', raw),
    targets: [atMost('Import to first frame, against the sooner of PixiJS and Phaser', worst, 1)],
  };
}
