import { durationOf } from '../../../shared/actions/timing.js';
import type { Action } from '../../../shared/actions/types.js';
import { PROPS, type Prop, propOf } from '../../../shared/props.js';
import { sceneOf } from '../../scene/ancestry.js';
import { Flag, type Node } from '../../scene/node.js';
import { writeProp } from '../../scene/props.js';
import { move } from '../../scene/tree.js';
import { Playback } from '../actions/playback.js';
import { Runner } from '../actions/runner.js';
import { canGlide, Glides, type Sample } from './glides.js';
import { keptValue, keptValues } from './kept-values.js';

const YIELDING = { onConflict: 'yield' } as const;

/** A collection's options, as its rows use them. */
export interface Manner {
  readonly glideMs: number;
  readonly queues: boolean;
  readonly enter: Action | undefined;
  readonly exit: Action | undefined;
}

/** The runs of a collection's sprite, which are also its glides, its entrance and its exit. */
export class RowRunner extends Runner {
  readonly #manner: Manner;
  readonly #glides: Glides;
  #sample: Sample | null = null;
  #entrance: Playback | null = null;
  /** What the data has changed during the entrance, whose later steps know nothing of that. */
  #newer: Map<Prop, unknown> | null = null;
  #exit: Playback | null = null;
  #exitEnded: (() => void) | null = null;
  /** From the start of the exit until the row returns: each prop as it would be at rest. */
  #resting: unknown[] | null = null;

  constructor(node: Node, manner: Manner) {
    super(node);
    this.#manner = manner;
    this.#glides = new Glides(node, manner.glideMs);
    node.runs?.cancelAll();
    node.runs = this;
    node.flags |= Flag.HasRuns;
  }

  /** Whether its exit has ended. */
  get isGone(): boolean {
    return this.#resting !== null && this.#exit === null;
  }

  /** Gives a prop the data's accepted value. Call `endChange` after the last. */
  change(prop: Prop, value: unknown, atOnce: boolean): void {
    const { node } = this;
    const { glideMs, queues } = this.#manner;
    if (this.#entrance) this.#newer = (this.#newer ?? new Map()).set(prop, value);
    super.takeOver(prop);
    if (atOnce || glideMs === 0 || !canGlide(node, prop, value)) {
      this.#glides.stop(prop.index);
      writeProp(node, prop, value);
    } else if (queues) this.#sample = (this.#sample ?? new Map()).set(prop.index, value);
    else this.#glides.start(prop.index, value, glideMs);
  }

  endChange(atOnce: boolean): void {
    if (this.#sample) this.#glides.enqueue(this.#sample);
    this.#sample = null;
    if (atOnce) this.#glides.finish();
    else if (this.#glides.active) this.node.wake();
  }

  enter(): void {
    const { enter } = this.#manner;
    this.#entrance = enter ? this.#play(enter) : null;
  }

  /** Takes the sprite off the stage after its exit. `ended` is also called if the row returns. */
  leave(atOnce: boolean, ended: () => void): void {
    const { node } = this;
    const shown = keptValues(node);
    const resting = this.#skipEntrance() ? keptValues(node) : shown;
    if (resting !== shown) this.#restore(shown, 0);
    this.#glides.eachTarget((target, index) => {
      resting[index] = target;
    });
    this.#resting = resting;
    this.#exitEnded?.();
    this.#exitEnded = ended;
    writeProp(node, propOf('pointerEvents'), false);
    writeProp(node, propOf('access'), null);
    const { exit } = this.#manner;
    this.#exit = exit && !atOnce ? this.#play(exit) : null;
    this.#checkExit();
  }

  /** If the row was leaving, undoes its exit, in as long as that had run. */
  stay(atOnce: boolean): void {
    const resting = this.#resting;
    if (!resting) return;
    this.syncTime();
    const ms = atOnce ? 0 : (this.#exit?.time ?? 0);
    this.#exit?.cancel();
    this.#endExit();
    this.#resting = null;
    // What the exit has left alone is still on its way.
    this.#glides.eachTarget((_target, index) => {
      resting[index] = keptValue(this.node, PROPS[index]);
    });
    this.#restore(resting, ms);
  }

  override advance(dt: number): boolean {
    const glides = this.#glides;
    const hasRuns = this.awake.length > 0 || this.asleep !== null;
    const isRunning = hasRuns && super.advance(dt);
    // A run that takes a prop is newer than the data that glides it.
    if (hasRuns && glides.active) glides.eachTarget(this.#yieldIfHeld);
    if (this.node.home?.reducedMotion) glides.finish();
    else glides.advance(dt);
    if (this.#entrance?.cancelled) this.#endEntrance(false);
    if (this.#exit) this.#checkExit();
    return isRunning || glides.active;
  }

  override takeOver(prop: Prop): void {
    this.#glides.stop(prop.index);
    this.#newer?.delete(prop);
    super.takeOver(prop);
  }

  /** A sprite that is taken off the stage comes back as its data has it. */
  override cancelAll(): void {
    if (!this.node.destroyed) {
      this.#skipEntrance();
      this.#glides.finish();
    }
    super.cancelAll();
    this.#endExit();
  }

  readonly #yieldIfHeld = (_target: number, index: number): void => {
    if (this.slotOf(PROPS[index]).holder) this.#glides.stop(index);
  };

  #play(action: Action): Playback | null {
    try {
      const playback = new Playback(this.node, action, 0, YIELDING);
      playback.start(false);
      return playback;
    } catch (error) {
      sceneOf(this.node)?.raise(error, 'An action');
      return null;
    }
  }

  /** Takes a finite entrance to its end. Returns whether there was one. */
  #skipEntrance(): boolean {
    if (!this.#entrance || this.#entrance.endless) return false;
    if (!this.#entrance.cancelled) this.#entrance.seek(durationOf(this.#manner.enter as Action));
    this.#endEntrance(true);
    return true;
  }

  #endEntrance(atOnce: boolean): void {
    const newer = this.#newer;
    this.#entrance = this.#newer = null;
    this.#glides.eachTarget((_target, index) => newer?.delete(PROPS[index]));
    for (const [prop, value] of newer ?? [])
      if (keptValue(this.node, prop) !== value) this.change(prop, value, atOnce);
    this.endChange(false);
  }

  #checkExit(): void {
    if (this.#exit?.cancelled === false) return;
    this.#endExit();
    move(this.node, null);
  }

  #endExit(): void {
    this.#exitEnded?.();
    this.#exit = this.#exitEnded = null;
  }

  #restore(values: unknown[], ms: number): void {
    const { node } = this;
    for (const prop of PROPS) {
      const value = values[prop.index];
      if (value === keptValue(node, prop)) continue;
      if (ms > 0 && canGlide(node, prop, value)) this.#glides.start(prop.index, value, ms);
      else writeProp(node, prop, value);
    }
  }
}
