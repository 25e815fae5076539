import type { Prop } from '../../../shared/props.js';
import type { Node, Runs } from '../../scene/node.js';
import { Flag } from '../../scene/node.js';
import type { Scene } from '../../scene/scene.js';
import { TIME_EPSILON } from '../../scene/timers.js';
import type { Playback } from './playback.js';
import { Slot } from './slot.js';
import { SoloTween } from './solo-tween.js';

/** All that runs on one node. */
export class Runner extends SoloTween implements Runs {
  /** Oldest first. The array is replaced, never changed, so a listener may start or end runs during a walk. */
  playbacks: readonly Playback[] = [];
  /** Steps begun in this tick, to stop a repeat that is all but endless. */
  steps = 0;
  /** The last tick in which it had a turn. */
  tick = 0;
  private readonly slots: (Slot | undefined)[] = [];

  slotOf(prop: Prop): Slot {
    this.slots[prop.index] ??= new Slot(this.node, prop);
    return this.slots[prop.index] as Slot;
  }

  setPlaybacks(playbacks: readonly Playback[]): void {
    this.syncTime();
    this.playbacks = playbacks;
    this.solo = playbacks.length === 1 ? playbacks[0] : null;
  }

  advance(dt: number): boolean {
    const scene = this.node.home as Scene;
    this.steps = 0;
    this.tick = scene.tick;
    if (!scene.reducedMotion && this.advanceSolo(dt)) return true;
    this.syncTime();
    this.spend(scene, this.playbacks, dt);
    const { playbacks } = this;
    for (let i = 0; i < playbacks.length; i++) {
      if (playbacks[i].playing && !(scene.reducedMotion && playbacks[i].endless)) return true;
    }
    return false;
  }

  /**
   * Moves runs on together, in slices that end wherever a step of any of them does. So each step begins with
   * the props as they are at that very moment, however long the tick is.
   */
  spend(scene: Scene, playbacks: readonly Playback[], dt: number): void {
    if (scene.reducedMotion) {
      for (const playback of playbacks) if (playback.playing) playback.skip();
      return;
    }
    // The sign keeps the compiler from boxing `left`, as `dt` may be.
    let left = +dt;
    do {
      let slice = left;
      for (let i = 0; i < playbacks.length; i++) {
        const playback = playbacks[i];
        if (playback.playing) slice = Math.min(slice, (playback.due - playback.time) / playback.speed);
      }
      left -= slice;
      scene.leftover = left;
      for (let i = 0; i < playbacks.length; i++) {
        const playback = playbacks[i];
        if (!playback.playing) continue;
        playback.time = Math.min(playback.due, playback.time + slice * playback.speed);
        playback.proceed(false);
      }
      for (let i = 0; i < playbacks.length; i++) {
        const playback = playbacks[i];
        if (playback.playing && playback.due <= playback.time + TIME_EPSILON) playback.goTo(playback.time);
      }
    } while (left > 0);
  }

  takeOver(prop: Prop): void {
    this.slots[prop.index]?.holder?.motion.timeline.cancel();
  }

  cancelAll(): void {
    for (const playback of this.playbacks) playback.cancel();
    // Another sprite's stagger may hold props too.
    for (const slot of this.slots) if (slot) this.takeOver(slot.prop);
  }
}

export function runnerOf(node: Node): Runner {
  node.flags |= Flag.HasRuns;
  node.runs ??= new Runner(node);
  return node.runs as Runner;
}
