import {
  type Atlas,
  follow,
  Sprite,
  type Stage,
  type Tilemap,
} from 'spritethread/worker';
import 'spritethread/worker/bodies';
import 'spritethread/worker/maps';
import type { Controls } from './controls.js';
import { Spool } from './spool.js';
import { Button, Lift, Needle } from './things.js';

export interface Events {
  buttons: string;
  tumbles: number;
  tumble: undefined;
  threaded: undefined;
}

/** One attempt. Destroying it ends its sprites and collisions. */
export class Level extends Sprite<Events> {
  readonly spool: Spool;
  readonly buttonCount: number;

  constructor(map: Tilemap, art: Atlas, controls: Controls) {
    super({ pointerEvents: false });
    for (const name of ['Stars', 'Hills'])
      this.add({ tilemap: map.layer(name) });
    this.add({ tilemap: map.layer('Ground'), solid: { oneWay: 'tape' } });
    const things = map.spawn(this, { Spool, Button, Lift, Needle });
    this.add({ tilemap: map.layer('Tufts') });
    // The ends of the world.
    for (const x of [-64, map.width])
      this.add({
        x,
        y: -map.height,
        width: 64,
        height: 2 * map.height,
        solid: true,
      });

    this.buttonCount = things.filter((each) => each instanceof Button).length;
    this.spool = things.find((each) => each instanceof Spool) as Spool;
    this.spool.controls = controls;
    this.spool.costumes = art.animation().frames.slice(9, 11);
  }

  override onEnter(stage: Stage): void {
    let [buttons, tumbles] = [0, 0];
    const report = (): void => {
      this.emit('buttons', `${buttons} of ${this.buttonCount}`);
      this.emit('tumbles', tumbles);
    };
    const gather = (_spool: Sprite, button: Sprite): void => {
      (button as Button).gather();
      buttons++;
      report();
    };
    const end = (): void => {
      this.paused = true;
      this.emit('threaded');
    };
    stage.onCollision('spool', 'button', gather, { owner: this });
    stage.onCollision('spool', 'needle', end, { owner: this });
    this.on('tumble', () => {
      tumbles++;
      report();
    });
    report();
    stage.camera.run(follow(this.spool, { lag: 150 }));
  }
}
