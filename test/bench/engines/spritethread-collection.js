// A collection on the page, with the built-in worker.
import { createStage } from 'spritethread';
import { createFeed } from '../page/feed.js';
import { stageOptions } from './spritethread-stage.js';

export async function createEngine(element, scene, options) {
  const stage = await createStage(element, stageOptions(scene, options));
  const fleet = stage.addCollection({
    key: (row) => row.id,
    props: (row) => ({ shape: 'ellipse', width: 6, height: 6, fill: 'teal', x: row.x, y: row.y }),
    glide: 100,
  });
  const nextRows = createFeed(scene);
  return {
    nextRows,
    show: (rows) => fleet.sync(rows),
    populate() {
      fleet.sync(nextRows());
      return stage.flush();
    },
    shown: () => stage.step(100),
    xOf: async (row) => (await fleet.get(row.id).get()).x,
  };
}
