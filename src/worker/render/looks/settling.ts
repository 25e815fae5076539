import { repaint } from '../../scene/look.js';
import type { Node } from '../../scene/node.js';
import type { Scene, System } from '../../scene/scene.js';

/** A movement begins with two changes this close, and ends after a longer pause, so no steady pace flips between. */
const ONSET_TICKS = 3;
const QUIET_TICKS = 5;

/**
 * Tells whether something about how a node shows keeps changing, as its scale does in a zoom. A look may cut a corner
 * meanwhile, since the node is repainted once that has ended.
 */
export class Movement {
  ongoing = false;
  changedAt = -QUIET_TICKS;
  watched = false;

  constructor(readonly node: Node) {}

  /** One change by itself is a jump. */
  note(): void {
    const scene = this.node.home as Scene;
    const ticks = scene.tick - this.changedAt;
    // Between two flushes of a stopped stage no tick passes, and none would come to end a movement.
    if (ticks > 0) this.ongoing ||= ticks <= ONSET_TICKS;
    this.changedAt = scene.tick;
    if (!this.watched) scene.system(Settling).watch(this);
  }
}

/** It keeps the scene ticking until its movements have ended, those of paused nodes too. */
class Settling implements System {
  private readonly movements: Movement[] = [];

  constructor(private readonly scene: Scene) {}

  get busy(): boolean {
    return this.movements.length > 0;
  }

  watch(movement: Movement): void {
    movement.watched = true;
    if (this.movements.push(movement) === 1) this.scene.host.wake();
  }

  afterActions(): void {
    this.settle(this.scene.tick - QUIET_TICKS);
  }

  stopped(): void {
    this.settle(Infinity);
  }

  private settle(quietSince: number): void {
    const { movements } = this;
    let kept = 0;
    for (let i = 0; i < movements.length; i++) {
      const movement = movements[i];
      if (movement.changedAt > quietSince) movements[kept++] = movement;
      else {
        if (movement.ongoing && movement.node.scene) repaint(movement.node);
        movement.ongoing = movement.watched = false;
        movement.changedAt = -QUIET_TICKS;
      }
    }
    if (kept < movements.length) movements.length = kept;
  }
}
