import {
  Assets,
  autoDetectRenderer,
  Container,
  Particle,
  ParticleContainer,
  Rectangle,
  Sprite,
  Texture,
} from 'pixi.js';
import { frameLoop } from '../page/frame-loop.js';
import { Motion } from '../page/motion.js';
import { stubDraws } from '../page/stub-draws.js';

function spriteLayer({ alpha, turns, scales }, count, motion, textures) {
  const container = new Container({ interactiveChildren: false });
  for (let i = 0; i < count; i++) {
    container.addChild(new Sprite({ texture: textures[motion.frame[i]], anchor: 0.5, alpha }));
  }
  const sprites = container.children;
  const update = () => {
    for (let i = 0; i < count; i++) {
      const sprite = sprites[i];
      motion.move(i);
      sprite.position.set(motion.x[i], motion.y[i]);
      if (turns) sprite.rotation = motion.rotation[i];
      if (scales) sprite.scale.set(motion.scale[i]);
    }
  };
  return { container, update };
}

function particleLayer({ alpha, turns, scales, width, height }, count, motion, textures) {
  const container = new ParticleContainer({
    texture: textures[0],
    boundsArea: new Rectangle(0, 0, width, height),
    dynamicProperties: { position: true, rotation: turns, vertex: scales },
  });
  for (let i = 0; i < count; i++) {
    container.addParticle(
      new Particle({ texture: textures[motion.frame[i]], anchorX: 0.5, anchorY: 0.5, alpha }),
    );
  }
  const particles = container.particleChildren;
  const update = () => {
    for (let i = 0; i < count; i++) {
      const particle = particles[i];
      motion.move(i);
      particle.x = motion.x[i];
      particle.y = motion.y[i];
      if (turns) particle.rotation = motion.rotation[i];
      if (scales) particle.scaleX = particle.scaleY = motion.scale[i];
    }
  };
  return { container, update };
}

function addCanvas(element) {
  const canvas = element.appendChild(document.createElement('canvas'));
  canvas.style.cssText = 'width: 100%; height: 100%';
  return canvas;
}

export async function createOnCanvas(canvas, scene, options) {
  if (options.stubDraws) stubDraws();
  const renderer = await autoDetectRenderer({
    canvas,
    preference: [options.renderer],
    width: scene.width,
    height: scene.height,
    resolution: scene.pixelRatio,
    background: scene.background,
    antialias: false,
    powerPreference: 'high-performance',
    eventFeatures: { move: false, globalMove: false, click: false, wheel: false },
  });
  const { source } = await Assets.load(scene.art.url);
  const textures = scene.art.frames.map(
    ({ x, y, width, height }) => new Texture({ source, frame: new Rectangle(x, y, width, height) }),
  );
  const motion = new Motion(scene);
  const root = new Container();
  let layer;
  return {
    populate(count) {
      // Destroying children one by one takes quadratic time.
      if (!options.particles) layer?.container.removeChildren();
      layer?.container.destroy();
      layer = (options.particles ? particleLayer : spriteLayer)(scene, count, motion, textures);
      root.addChild(layer.container);
    },
    ...frameLoop(() => {
      layer.update();
      renderer.render(root);
    }, renderer.gl),
  };
}

export const createEngine = (element, scene, options) => createOnCanvas(addCanvas(element), scene, options);
