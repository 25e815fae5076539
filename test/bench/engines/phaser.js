import Phaser from 'phaser';
import { frameLoop } from '../page/frame-loop.js';
import { FRAME_MS, MIN_SCALE, Motion, SCALE_RANGE } from '../page/motion.js';
import { stubDraws } from '../page/stub-draws.js';

// Each way to draw fills the world and returns what to do on every frame.

function images(world, { alpha, turns, scales }, count, motion) {
  const sprites = Array.from({ length: count }, (_, i) =>
    world.add.image(0, 0, 'art', `f${motion.frame[i]}`).setAlpha(alpha),
  );
  return () => {
    for (let i = 0; i < count; i++) {
      const sprite = sprites[i];
      motion.move(i);
      sprite.x = motion.x[i];
      sprite.y = motion.y[i];
      if (turns) sprite.rotation = motion.rotation[i];
      if (scales) sprite.setScale(motion.scale[i]);
    }
  };
}

function blitter(world, { alpha }, count, motion) {
  const layer = world.add.blitter(0, 0, 'art').setAlpha(alpha);
  const bobs = Array.from({ length: count }, (_, i) => layer.create(0, 0, `f${motion.frame[i]}`));
  return () => {
    for (let i = 0; i < count; i++) {
      const bob = bobs[i];
      motion.move(i);
      bob.x = motion.x[i] - bob.frame.halfWidth;
      bob.y = motion.y[i] - bob.frame.halfHeight;
    }
  };
}

/** A shader animation that crosses `span` over and over, from `start`, at `speed` a frame. */
function ramp(start, speed, span) {
  const framesToCross = span / Math.abs(speed);
  const crossed = speed > 0 ? start / span : 1 - start / span;
  return {
    ease: 'Linear',
    yoyo: false,
    base: speed > 0 ? 0 : span,
    amplitude: Math.sign(speed) * span,
    duration: framesToCross * FRAME_MS,
    delay: -crossed * framesToCross * FRAME_MS,
  };
}

/** The scenes' motion is simple enough to run wholly in SpriteGPULayer's shader, with no script. */
function gpuLayer(world, { alpha, turns, scales }, count, motion) {
  const layer = world.add.spriteGPULayer('art', count);
  const duration = FRAME_MS / motion.pulseSpeed;
  for (let i = 0; i < count; i++) {
    const delay = -motion.pulse[i] * duration;
    const scale = scales ? { ease: 'Linear', base: MIN_SCALE, amplitude: SCALE_RANGE, duration, delay } : 1;
    layer.addMember({
      frame: `f${motion.frame[i]}`,
      x: ramp(motion.x[i], motion.speedX[i], motion.spanX),
      y: ramp(motion.y[i], motion.speedY[i], motion.spanY),
      rotation: turns ? ramp(motion.rotation[i], motion.spin[i], 2 * Math.PI) : 0,
      scaleX: scale,
      scaleY: scale,
      alpha,
    });
  }
  return () => {};
}

const LAYERS = { images, blitter, gpuLayer };

export function boot(element, { width, height, pixelRatio, background, art }, { renderer, layer, physics }) {
  // One texture unit keeps the batch shader short. The GPU layer has its own, and needs more.
  const maxTextures = layer === 'gpuLayer' ? -1 : 1;
  return new Promise((resolve) => {
    new Phaser.Game({
      type: renderer === 'webgl' ? Phaser.WEBGL : Phaser.CANVAS,
      parent: element,
      // Phaser has no setting for the pixel ratio: a large canvas is shown small, and the camera zooms.
      scale: { width: width * pixelRatio, height: height * pixelRatio, zoom: 1 / pixelRatio },
      backgroundColor: background,
      banner: false,
      physics,
      audio: { noAudio: true },
      input: { keyboard: false, mouse: false, touch: false },
      render: { antialiasGL: false, stencil: false, maxTextures, powerPreference: 'high-performance' },
      scene: {
        preload() {
          this.load.image('art', art.url);
        },
        create() {
          const texture = this.textures.get('art');
          for (const [i, { x, y, width, height }] of art.frames.entries()) {
            texture.add(`f${i}`, 0, x, y, width, height);
          }
          this.cameras.main.setOrigin(0, 0).setZoom(pixelRatio);
          resolve(this);
        },
      },
    });
  });
}

export async function createEngine(element, scene, options) {
  if (options.stubDraws) stubDraws();
  const world = await boot(element, scene, options);
  const { game } = world;
  game.loop.stop();
  const motion = new Motion(scene);
  let update = () => {};
  let time = 0;
  return {
    populate(count) {
      // From the end, since Phaser searches its list for each object that it destroys.
      for (const child of world.children.list.toReversed()) child.destroy();
      update = LAYERS[options.layer](world, scene, count, motion);
    },
    emit({ rate, life, speed, gravity, scale, alpha }) {
      world.add.particles(scene.width / 2, scene.height / 2, 'art', {
        frame: 'f0',
        quantity: Math.round((rate * FRAME_MS) / 1000),
        reserve: (rate * life) / 1000,
        lifespan: life,
        speed: { min: speed[0], max: speed[1] },
        gravityY: gravity,
        scale: { start: scale[0], end: scale[1] },
        alpha: { start: alpha[0], end: alpha[1] },
      });
    },
    ...frameLoop(() => {
      update();
      time += FRAME_MS;
      game.step(time, FRAME_MS);
    }, game.renderer.gl),
  };
}
