// Konva with filters; see page/filter-scenes.js. Its blur is the browser's own, and a glow is a cached shadow.
import Konva from 'konva/lib/Core';
import { Image as KonvaImage } from 'konva/lib/shapes/Image';
import { BLUR, GLOW, GLOW_COLOR } from '../page/filter-scenes.js';
import { frameLoop } from '../page/frame-loop.js';
import { Motion } from '../page/motion.js';

export async function createEngine(element, scene) {
  const { width, height, art, effect } = scene;
  Konva.autoDrawEnabled = false;
  element.style.background = scene.background;
  const layer = new Konva.Layer({ listening: false });
  new Konva.Stage({ container: element, width, height }).add(layer);
  const group = new Konva.Group({ filters: effect === 'blur' ? [`blur(${BLUR}px)`] : null });
  layer.add(group);
  const image = await createImageBitmap(await (await fetch(art.url)).blob());
  const motion = new Motion(scene);

  function createSprite(frame) {
    const crop = art.frames[frame];
    const size = { width: crop.width, height: crop.height };
    const sprite = new KonvaImage({
      image,
      crop,
      ...size,
      transformsEnabled: 'position',
      perfectDrawEnabled: false,
    });
    group.add(sprite);
    if (effect === 'glow')
      sprite.setAttrs({ shadowColor: GLOW_COLOR, shadowBlur: 2 * GLOW }).cache({ offset: GLOW });
    return sprite;
  }

  let sprites = [];
  return {
    populate() {
      sprites = Array.from(motion.frame, createSprite);
    },
    ...frameLoop(() => {
      for (let i = 0; i < sprites.length; i++) {
        const frame = art.frames[motion.frame[i]];
        motion.move(i);
        sprites[i].x(motion.x[i] - frame.width / 2).y(motion.y[i] - frame.height / 2);
      }
      if (effect === 'blur') group.cache({ x: 0, y: 0, width, height, hitCanvasPixelRatio: 0.01 });
      layer.drawScene();
    }),
  };
}
