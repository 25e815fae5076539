import {
  type Atlas,
  destroy,
  type Emitter,
  type Props,
  type Sprite,
  sequence,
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
