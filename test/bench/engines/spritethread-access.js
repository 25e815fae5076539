// A collection whose rows glide for a minute, with or without `access`.
import { createStage } from 'spritethread';
import { createFeed } from '../page/feed.js';
import { stageOptions } from './spritethread-stage.js';

export async function createEngine(element, scene, options) {
  const stage = await createStage(element, stageOptions(scene, options));
  let mirrored = false;
  const fleet = stage.addCollection({
    key: (row) => row.id,
    props: ({ id, x, y }) => {
      const access = mirrored ? { role: 'option', label: `Row ${id}` } : null;
      return { shape: 'ellipse', width: 6, height: 6, fill: 'teal', x, y, access };
    },
    glide: 60_000,
  });
  const nextRows = createFeed(scene);
  return {
    populate() {
      fleet.sync(nextRows());
      return stage.flush();
    },
    async move(withAccess) {
      mirrored = withAccess;
      fleet.sync(nextRows());
      await stage.flush();
      stage.start();
    },
    draws: async () => (await stage.stats()).draws,
  };
}
