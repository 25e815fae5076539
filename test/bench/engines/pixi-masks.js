// PixiJS with rounded Graphics as masks; see page/windows.js.
import { Assets, autoDetectRenderer, Container, Graphics, Rectangle, Sprite, Texture } from 'pixi.js';
import { frameLoop } from '../page/frame-loop.js';
import { cornerOf, motionIn, WINDOW, WINDOW_COUNT } from '../page/windows.js';

export async function createEngine(element, scene, options) {
  const { width, height, background, art } = scene;
  const renderer = await autoDetectRenderer({
    preference: [options.renderer],
    width,
    height,
    background,
    antialias: false,
  });
  element.append(renderer.canvas);
  const { source } = await Assets.load(art.url);
  const textures = art.frames.map(
    ({ x, y, width, height }) => new Texture({ source, frame: new Rectangle(x, y, width, height) }),
  );
  const motion = motionIn(scene);
  const root = new Container();
  let sprites = [];

  function addWindow(_, i) {
    const mask = new Graphics(cornerOf(i)).roundRect(0, 0, WINDOW.width, WINDOW.height, WINDOW.cornerRadius);
    return root.addChild(new Container({ ...cornerOf(i), mask: root.addChild(mask.fill('white')) }));
  }

  return {
    populate() {
      const windows = Array.from({ length: WINDOW_COUNT }, addWindow);
      sprites = Array.from(motion.frame, (frame, i) =>
        windows[i % WINDOW_COUNT].addChild(new Sprite({ texture: textures[frame], anchor: 0.5 })),
      );
    },
    ...frameLoop(() => {
      for (let i = 0; i < sprites.length; i++) {
        motion.move(i);
        sprites[i].position.set(motion.x[i], motion.y[i]);
      }
      renderer.render(root);
    }, renderer.gl),
  };
}
