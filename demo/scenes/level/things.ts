// The map's objects become these, by their class in Tiled.
import {
  destroy,
  type MapObject,
  type Props,
  repeat,
  Sprite,
  sequence,
  tween,
  yoyo,
} from 'spritethread/worker';
import { LILAC } from '../../art/colors.js';

export class Button extends Sprite {
  constructor(props: Props) {
    super({ ...props, tags: ['button'] });
    this.run(repeat(yoyo(tween({ scaleX: 0.25 }, 500, 'easeInSine'))));
  }

  gather(): void {
    this.tags = [];
    this.run(sequence(tween({ y: '-=70', alpha: 0 }, 250), destroy()));
  }
}

export class Needle extends Sprite {
  constructor(props: Props) {
    super({ ...props, scaleX: 2, scaleY: 2, tags: ['needle'] });
  }
}

/** It carries whatever stands on it. */
export class Lift extends Sprite {
  constructor(props: Props, { width, height, properties }: MapObject) {
    const look = { width, height, fill: LILAC, cornerRadius: 6 };
    super({ ...props, ...look, solid: { oneWay: true } });
    const across = tween(
      { x: `+=${Number(properties.travel)}` },
      1500,
      'easeInOutSine',
    );
    this.run(repeat(yoyo(across)));
  }
}
