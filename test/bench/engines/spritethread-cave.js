// spritethread with the bodies of page/cave.js, set up from the page. Nothing is visible.
import { createStage } from 'spritethread';
import { BODY_SIZE, BOUNCE, bodiesOf, CELL, GRAVITY, ROWS, surveyOf } from '../page/cave.js';
import { FRAME_MS } from '../page/motion.js';
import { stageOptions } from './spritethread-stage.js';

export async function createEngine(element, scene, options) {
  const stage = await createStage(element, stageOptions(scene, options));
  let boxes = [];
  return {
    async populate(count) {
      const atlas = await stage.loadGrid(scene.art.url, { frameWidth: CELL, frameHeight: CELL });
      const cave = stage.add({ visible: false });
      cave.add({ tilemap: stage.createMap({ atlas, rows: ROWS }), solid: true });
      const look = { image: atlas.frame('0'), width: BODY_SIZE, height: BODY_SIZE };
      boxes = bodiesOf(count).map(({ x, y, vx, vy }) =>
        cave.add({ ...look, x, y, body: { vx, vy, gravity: GRAVITY, bounce: BOUNCE } }),
      );
      await stage.flush();
    },
    async survey() {
      const states = await Promise.all(boxes.map((box) => box.get()));
      return surveyOf(states.map(({ x, y, body }) => ({ x, y, vy: body.vy })));
    },
    step: () => stage.step(FRAME_MS),
    stop() {},
    async counters() {
      const { draws, busy } = await stage.stats();
      return { frames: draws, busy };
    },
  };
}
