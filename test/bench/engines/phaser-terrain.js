// Phaser with the map of page/terrain.js, in `TilemapLayer`s or `TilemapGPULayer`s.
import { frameLoop } from '../page/frame-loop.js';
import { FRAME_MS } from '../page/motion.js';
import { stubDraws } from '../page/stub-draws.js';
import { aimCamera, rowsOf, SHARES, TILE_SIZE } from '../page/terrain.js';
import { boot } from './phaser.js';

export async function createEngine(element, scene, options) {
  if (options.stubDraws) stubDraws();
  const world = await boot(element, scene, options);
  const { game } = world;
  const camera = world.cameras.main.setOrigin(0.5, 0.5);
  const aim = { x: 0, y: 0, zoom: 1 };
  const tour = { width: scene.width, cells: 0 };
  let frameCount = 0;
  game.loop.stop();
  return {
    populate(cells) {
      tour.cells = cells;
      for (const layer of SHARES.keys()) {
        const data = rowsOf(layer, cells);
        const isGpu = options.layer === 'gpuLayer';
        // A GPU layer reads every cell's tile.
        const map = world.make.tilemap({
          data,
          tileWidth: TILE_SIZE,
          tileHeight: TILE_SIZE,
          insertNull: !isGpu,
        });
        map.createLayer(0, map.addTilesetImage('art'), 0, 0, isGpu);
      }
    },
    ...frameLoop(() => {
      aimCamera(aim, tour, frameCount++);
      camera.setZoom(aim.zoom).centerOn(aim.x, aim.y);
      game.step(frameCount * FRAME_MS, FRAME_MS);
    }, game.renderer.gl),
  };
}
