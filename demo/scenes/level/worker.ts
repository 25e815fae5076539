import {
  type Atlas,
  Sprite,
  type Stage,
  serve,
  type Tilemap,
} from 'spritethread/worker';
import 'spritethread/worker/viewport';
import tiles from '../../art/quilt.svg?url';
import file from '../../art/quilt.tmx?url';
import { Controls } from './controls.js';
import { type Events, Level } from './level.js';

class Game extends Sprite<Events> {
  controls?: Controls;
  level?: Level;
  assets?: Promise<[Tilemap, Atlas]>;

  async restart(): Promise<void> {
    const stage = this.stage as Stage;
    this.assets ??= Promise.all([
      stage.loadMap(file, { files: { 'quilt.svg': tiles } }),
      stage.loadGrid(tiles, { frameWidth: 64, frameHeight: 64 }),
    ]);
    const [map, art] = await this.assets;
    const { width, height } = map;
    stage.camera.set({ limits: { x: 0, y: 0, width, height } });
    this.controls ??= stage.add(new Controls({ parallax: 0 }));
    this.level?.destroy();
    this.level = this.add(new Level(map, art, this.controls));
  }
}

export const sprites = serve({ Game });
