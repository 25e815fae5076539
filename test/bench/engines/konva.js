import Konva from 'konva/lib/Core';
import { Image as KonvaImage } from 'konva/lib/shapes/Image';
import { frameLoop } from '../page/frame-loop.js';
import { Motion } from '../page/motion.js';

export async function createEngine(element, scene) {
  const { width, height, alpha, turns, scales, art } = scene;
  Konva.autoDrawEnabled = false;
  Konva.angleDeg = false;
  element.style.background = scene.background;
  const layer = new Konva.Layer({ listening: false });
  new Konva.Stage({ container: element, width, height }).add(layer);
  const image = await createImageBitmap(await (await fetch(art.url)).blob());
  const motion = new Motion(scene);
  // Konva's quicker transform ignores the offset, so sprites that only move are placed by their corner.
  const centred = turns || scales;

  function createSprite(_, i) {
    const crop = art.frames[motion.frame[i]];
    return new KonvaImage({
      image,
      crop,
      width: crop.width,
      height: crop.height,
      offset: centred ? { x: crop.width / 2, y: crop.height / 2 } : undefined,
      opacity: alpha,
      transformsEnabled: centred ? 'all' : 'position',
      listening: false,
      perfectDrawEnabled: false,
    });
  }

  let sprites = [];
  return {
    populate(count) {
      layer.destroyChildren();
      sprites = Array.from({ length: count }, createSprite);
      for (const sprite of sprites) layer.add(sprite);
    },
    ...frameLoop(() => {
      for (let i = 0; i < sprites.length; i++) {
        const sprite = sprites[i];
        const frame = art.frames[motion.frame[i]];
        motion.move(i);
        sprite.x(centred ? motion.x[i] : motion.x[i] - frame.width / 2);
        sprite.y(centred ? motion.y[i] : motion.y[i] - frame.height / 2);
        if (turns) sprite.rotation(motion.rotation[i]);
        if (scales) sprite.scaleX(motion.scale[i]).scaleY(motion.scale[i]);
      }
      layer.drawScene();
    }),
  };
}
