// Konva with groups that have a rounded `clipFunc`; see page/windows.js.
import Konva from 'konva/lib/Core';
import { Image as KonvaImage } from 'konva/lib/shapes/Image';
import { frameLoop } from '../page/frame-loop.js';
import { cornerOf, motionIn, WINDOW, WINDOW_COUNT } from '../page/windows.js';

export async function createEngine(element, scene) {
  const { width, height, art } = scene;
  Konva.autoDrawEnabled = false;
  element.style.background = scene.background;
  const layer = new Konva.Layer({ listening: false });
  new Konva.Stage({ container: element, width, height }).add(layer);
  const image = await createImageBitmap(await (await fetch(art.url)).blob());
  const motion = motionIn(scene);
  const quick = { transformsEnabled: 'position', listening: false, perfectDrawEnabled: false };
  let sprites = [];

  function clipFunc(context) {
    context.roundRect(0, 0, WINDOW.width, WINDOW.height, WINDOW.cornerRadius);
  }

  return {
    populate() {
      const windows = Array.from(
        { length: WINDOW_COUNT },
        (_, i) => new Konva.Group({ ...cornerOf(i), clipFunc, ...quick }),
      );
      layer.add(...windows);
      sprites = Array.from(motion.frame, (frame, i) => {
        const crop = art.frames[frame];
        const sprite = new KonvaImage({ image, crop, width: crop.width, height: crop.height, ...quick });
        windows[i % WINDOW_COUNT].add(sprite);
        return sprite;
      });
    },
    ...frameLoop(() => {
      for (let i = 0; i < sprites.length; i++) {
        const frame = art.frames[motion.frame[i]];
        motion.move(i);
        sprites[i].x(motion.x[i] - frame.width / 2).y(motion.y[i] - frame.height / 2);
      }
      layer.drawScene();
    }),
  };
}
