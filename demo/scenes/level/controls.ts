import { Sprite, type Stage } from 'spritethread/worker';
import { CREAM } from '../../art/colors.js';

/** An arrow on the screen, for a thumb. */
class Pad extends Sprite {
  readonly fingers = new Set<number>();

  constructor(x: number, rotation: number) {
    const disc = { shape: 'ellipse', width: 130, height: 130, fill: CREAM };
    super({ ...disc, x, rotation, anchorX: 0.5, anchorY: 0.5, alpha: 0.3 });
    this.add({ shape: 'M-14-26 26 0-14 26Z', fill: 'black' });
    const feel = (isOn: boolean, finger: number): void => {
      if (isOn) this.fingers.add(finger);
      else this.fingers.delete(finger);
      this.alpha = this.isHeld ? 0.6 : 0.3;
    };
    for (const type of ['pointerdown', 'pointerenter'] as const)
      this.on(type, ({ buttons, pointerId }) => feel(buttons > 0, pointerId));
    for (const type of ['pointerup', 'pointerleave', 'pointercancel'] as const)
      this.on(type, ({ pointerId }) => feel(false, pointerId));
  }

  get isHeld(): boolean {
    return this.fingers.size > 0;
  }
}

/** What the player asks for, by keys, by touch or with a gamepad. */
export class Controls extends Sprite {
  readonly left = this.add(new Pad(85, Math.PI));
  readonly right = this.add(new Pad(230, 0));
  readonly up = this.add(new Pad(0, -Math.PI / 2));
  /** From -1 to 1. */
  steer = 0;
  jump = false;
  drop = false;

  override action(): void {
    const stage = this.stage as Stage;
    const pad = stage.gamepad();
    const key = (one: string, other: string): boolean =>
      stage.isKeyDown(one) || stage.isKeyDown(other);
    const left = key('ArrowLeft', 'KeyA') || pad.isDown('left');
    const right = key('ArrowRight', 'KeyD') || pad.isDown('right');
    this.steer =
      Number(right || this.right.isHeld) - Number(left || this.left.isHeld) ||
      pad.leftX;
    this.jump = key('ArrowUp', 'KeyW') || pad.isDown('a') || this.up.isHeld;
    this.drop = key('ArrowDown', 'KeyS') || pad.isDown('down');
    this.y = stage.height - 80;
    this.up.x = stage.width - 85;
  }
}
