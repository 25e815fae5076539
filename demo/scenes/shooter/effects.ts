import {
  type Atlas,
  destroy,
  type Emitter,
  type Props,
  repeat,
  type Sprite,
  type Stage,
  sequence,
  set,
  tween,
  velocity,
} from 'spritethread/worker';
import { CORAL, CREAM, GOLD, LILAC } from '../../art/index.js';

/** Adds a sprite where `source` is, but to the round, so that it flies free. */
function addAt(source: Sprite, props: Props): Sprite {
  let round = source;
  while (round.parent?.parent) round = round.parent;
  return round.add({ ...props, ...source.toStage() });
}

export function fire(
  gun: Sprite,
  props: Props,
  rotation: number,
  speed: number,
): void {
  const course = {
    x: speed * Math.cos(rotation),
    y: speed * Math.sin(rotation),
  };
  const ms = (750 / speed) * 1000;
  addAt(gun, { ...props, rotation }).run(
    sequence(velocity(course, ms), destroy()),
  );
}

export function burst(source: Sprite, art: Atlas, count: number): void {
  addAt(source, {
    zIndex: 1,
    image: art.frame('spark'),
    particles: {
      burst: count,
      speed: [40, 180 + 4 * count],
      drag: 3,
      life: [300, 700 + 4 * count],
      scale: [0.6, 1.6],
      scaleOverLife: [1, 1, 0],
      colors: [CREAM, GOLD, CORAL, LILAC],
      autoDestroy: true,
    },
  });
}

export function trail(art: Atlas, colors: string[], life: number): Emitter {
  return {
    images: [art.frame('dot')],
    colors,
    life,
    rate: 40,
    speed: 0,
    scaleOverLife: [0.9, 0],
    space: 'world',
  };
}

export function addSky(
  parent: Sprite,
  art: Atlas,
  { width, height }: Stage,
): void {
  const sky = parent.add({ pointerEvents: false });
  const random = (max: number): number[] =>
    Array.from({ length: 90 }, () => Math.random() * max);
  const size = random(0.7);
  const stars = {
    x: random(width),
    y: random(height),
    alpha: random(0.9),
    scaleX: size,
    scaleY: size,
  };
  sky.addBatch(90, { ...stars, image: art.frame('spark'), tint: LILAC });
  sky.add({ image: art.frame('moon'), x: 0.84 * width, y: 130 });

  [0.12, 0.7, 0.35, 0.92].forEach((across, i) => {
    const ms = 16_000 + 3000 * i;
    const cloud = sky.add({
      image: art.frame('cloud'),
      x: across * width,
      flipX: i > 1,
    });
    const drift = cloud.run(
      repeat(sequence(set({ y: -40 }), tween({ y: height + 40 }, ms))),
    );
    drift.seek(ms * ((0.4 + 0.37 * i) % 1));
  });
}
