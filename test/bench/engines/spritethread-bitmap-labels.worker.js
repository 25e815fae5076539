import { Sprite, serve } from 'spritethread/worker';
import 'spritethread/worker/rich-text';
import { FONT_SIZE, labelAt, placesOf } from '../page/diagram.js';
import { stubbed, stubDraws } from '../page/stub-draws.js';

stubDraws();

class Labels extends Sprite {
  frameCount = 0;
  labels = [];

  fill(scene) {
    const style = { text: '', font: `${FONT_SIZE}px Digits`, fill: 'white' };
    this.labels = placesOf(scene).map(({ x, y }) => this.add({ x, y, ...style }));
  }

  action() {
    this.frameCount++;
    for (let i = 0; i < this.labels.length; i++) this.labels[i].text = labelAt(i, this.frameCount);
  }

  vertices() {
    return stubbed.vertices;
  }
}

serve({ Labels });
