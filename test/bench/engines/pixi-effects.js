// PixiJS with filters; see page/filter-scenes.js. A blur may have a lower `resolution`, and a glow is cached.
import { Assets, BlurFilter, Container, Rectangle, Sprite, Texture, WebGLRenderer } from 'pixi.js';
import { DropShadowFilter } from 'pixi-filters';
import { BLUR, GLOW, GLOW_COLOR } from '../page/filter-scenes.js';
import { frameLoop } from '../page/frame-loop.js';
import { Motion } from '../page/motion.js';

export async function createEngine(element, scene, { resolution = 1 }) {
  const { width, height, background, art, effect } = scene;
  const renderer = new WebGLRenderer();
  await renderer.init({ width, height, background, antialias: false });
  element.append(renderer.canvas);
  const { source } = await Assets.load(art.url);
  const textures = art.frames.map(
    ({ x, y, width, height }) => new Texture({ source, frame: new Rectangle(x, y, width, height) }),
  );
  const motion = new Motion(scene);
  const root = new Container();
  const group = root.addChild(new Container());
  const glow = new DropShadowFilter({ offset: { x: 0, y: 0 }, color: GLOW_COLOR, alpha: 1, blur: GLOW / 2 });
  glow.padding = 3 * GLOW;

  function createSprite(frame) {
    const sprite = new Sprite({ texture: textures[frame], anchor: 0.5 });
    if (effect !== 'glow') return sprite;
    sprite.filters = [glow];
    const holder = new Container({ children: [sprite] });
    const reach = sprite.width / 2 + glow.padding;
    holder.boundsArea = new Rectangle(-reach, -reach, 2 * reach, 2 * reach);
    holder.cacheAsTexture(true);
    return holder;
  }

  return {
    populate() {
      for (const frame of motion.frame) group.addChild(createSprite(frame));
      if (effect !== 'blur') return;
      // Its strength is no standard deviation. This one looks alike.
      group.filters = [new BlurFilter({ strength: BLUR * 0.6, quality: 2, resolution })];
      group.filterArea = new Rectangle(0, 0, width, height);
    },
    ...frameLoop(() => {
      for (let i = 0; i < group.children.length; i++) {
        motion.move(i);
        group.children[i].position.set(motion.x[i], motion.y[i]);
      }
      renderer.render(root);
    }, renderer.gl),
  };
}
