import type { Prop } from '../../../shared/props.js';
import type { Node, Runs } from '../../scene/node.js';
import { Flag } from '../../scene/node.js';
import type { Scene } from '../../scene/scene.js';
import { TIME_EPSILON } from '../../scene/timers.js';
import type { GlideQueue } from './glide.js';
import type { Playback } from './playback.js';
import { RunList } from './run-list.js';
import { Slot } from './slot.js';

/** All that runs on one node. */
export class Runner extends RunList implements Runs {
  /** Steps begun in this tick, to stop a repeat that is all but endless. */
  steps = 0;
  /** The last tick in which it had a turn. */
  tick = 0;
  glideQueue: GlideQueue | undefined;
  readonly #slots: (Slot | undefined)[] = [];

  slotOf(prop: Prop): Slot {
    this.#slots[prop.index] ??= new Slot(this.node, prop);
    return this.#slots[prop.index] as Slot;
  }

  advance(dt: number): boolean {
    const scene = this.node.home as Scene;
    this.steps = 0;
    this.tick = scene.tick;
    if (!scene.reducedMotion && this.advanceSolo(dt)) return true;
    this.syncTime();
    const { awake } = this;
    if (scene.reducedMotion) for (const playback of this.asleep?.alarms.keys() ?? []) this.rouse(playback);
    this.tidy(!scene.reducedMotion);
    this.walking = true;
    this.spend(scene, awake, dt);
    this.walking = false;
    this.tidy(false);
    for (let i = 0; i < awake.length; i++) {
      const playback = awake[i];
      if (playback.playing && !(playback.isReducedOn(scene) && playback.endless)) return true;
    }
    return this.asleep !== null && this.asleep.untilNext < Infinity;
  }

  /**
   * Moves runs on together, in slices that end wherever a step of any of them does. So each step begins with
   * the props as they are at that very moment, however long the tick is.
   */
  spend(scene: Scene, playbacks: readonly Playback[], dt: number): void {
    if (scene.reducedMotion) {
      for (const playback of playbacks) if (playback.playing && playback.isReducedOn(scene)) playback.skip();
      if (!playbacks.some(isEssential)) return;
      playbacks = playbacks.filter(isEssential);
    }
    // The sign keeps the compiler from boxing `left`, as `dt` may be.
    let left = +dt;
    // A run that joins in the middle of a tick spends its share alone.
    const isWholeNode = playbacks === this.awake;
    do {
      const asleep = isWholeNode ? this.asleep : null;
      const count = playbacks.length;
      let slice = asleep ? Math.min(left, asleep.untilNext) : left;
      for (let i = 0; i < count; i++) {
        const playback = playbacks[i];
        if (!playback.playing) continue;
        const ahead = playback.reversed ? playback.time : playback.due - playback.time;
        slice = Math.min(slice, ahead / playback.speed);
      }
      left -= slice;
      scene.leftover = left;
      if (asleep) asleep.clock += slice;
      for (let i = 0; i < count; i++) {
        const playback = playbacks[i];
        if (!playback.playing) continue;
        if (playback.reversed) playback.goal = playback.time - slice * playback.speed;
        else playback.time = Math.min(playback.due, playback.time + slice * playback.speed);
        playback.proceed(playback.reversed);
      }
      if (asleep) {
        while (asleep.due) this.rouse(asleep.due);
        this.tidy(false);
      }
      for (let i = 0; i < playbacks.length; i++) {
        const playback = playbacks[i];
        if (playback.playing && playback.due <= playback.time + TIME_EPSILON) playback.goTo(playback.time);
      }
      if (isWholeNode) this.tidy(true);
    } while (left > 0);
  }

  takeOver(prop: Prop): void {
    const slot = this.#slots[prop.index];
    if (!slot) return;
    slot.holder?.lose();
    slot.abandoned = null;
    // What is about to be written has no shake in it.
    slot.shaken = 0;
  }

  shakeIn(column: number): number {
    return this.#slots[column]?.shaken ?? 0;
  }

  prepare(): void {
    for (const playback of this.all()) playback.prepare();
  }

  cancelAll(): void {
    for (const playback of this.all()) playback.cancel();
    // Another sprite's stagger may hold props too.
    for (const slot of this.#slots) slot?.holder?.motion.timeline.cancel();
  }
}

const isEssential = (playback: Playback): boolean => playback.settings.essential === true;

export function runnerOf(node: Node): Runner {
  node.flags |= Flag.HasRuns;
  node.runs ??= new Runner(node);
  return node.runs as Runner;
}
