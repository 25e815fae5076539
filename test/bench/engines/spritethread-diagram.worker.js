import { Sprite, serve } from 'spritethread/worker';
import { BOX, FONT_SIZE, labelAt, placesOf, zoomAt } from '../page/diagram.js';
import { stubbed, stubDraws } from '../page/stub-draws.js';
import { loadFrames } from './spritethread-stage.js';

stubDraws();

class Diagram extends Sprite {
  frameCount = 0;
  labels = [];
  mostZoom = 1;

  async fill(scene, kind) {
    const [image] = await loadFrames(this.stage, scene.art);
    this.mostZoom = scene.mostZoom ?? 1;
    for (const { x, y, width, height } of placesOf(scene)) {
      if (kind === 'labels')
        this.labels.push(this.add({ x, y, text: '', font: `${FONT_SIZE}px sans-serif`, fill: 'white' }));
      else this.add(kind === 'boxes' ? { x, y, width, height, ...BOX } : { x, y, image });
    }
  }

  action() {
    const frame = ++this.frameCount;
    for (let i = 0; i < this.labels.length; i++) this.labels[i].text = labelAt(i, frame);
    if (this.mostZoom > 1) this.stage.camera.zoom = zoomAt(frame, this.mostZoom);
  }

  vertices() {
    return stubbed.vertices;
  }
}

serve({ Diagram });
