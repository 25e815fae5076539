import { Sprite, serve } from 'spritethread/worker';
import 'spritethread/worker/maps';
import { stubbed, stubDraws } from '../page/stub-draws.js';
import { aimCamera, rowsOf, SHARES, TILE_SIZE } from '../page/terrain.js';

if (self.name === 'stub-draws') stubDraws();

class Terrain extends Sprite {
  scene = null;
  frameCount = 0;

  async fill(scene) {
    const atlas = await this.stage.loadGrid(scene.art.url, { frameWidth: TILE_SIZE, frameHeight: TILE_SIZE });
    const layers = Object.fromEntries(
      SHARES.map((_, layer) => [`Layer ${layer}`, rowsOf(layer, scene.cells)]),
    );
    this.set({ tilemap: this.stage.createMap({ atlas, layers }) });
    this.scene = scene;
  }

  action() {
    if (this.scene) aimCamera(this.stage.camera, this.scene, this.frameCount++);
  }

  vertices() {
    return stubbed.vertices;
  }
}

serve({ Terrain });
