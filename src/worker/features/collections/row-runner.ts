import type { Action } from '../../../shared/actions/types.js';
import { type Prop, propOf } from '../../../shared/props.js';
import { sceneOf } from '../../scene/ancestry.js';
import { leavingRows } from '../../scene/collection-groups.js';
import { Flag, type Node } from '../../scene/node.js';
import { writeProp } from '../../scene/props.js';
import { move } from '../../scene/tree.js';
import { Runner } from '../actions/runner.js';
import type { Slot } from '../actions/slot.js';
import type { Entrance } from './entrance.js';
import { canGlide, Glides, type Sample } from './glides.js';
import { keptValue } from './kept-value.js';
import { Transition } from './transition.js';

/** A collection's options, as its rows use them. */
export interface Manner extends Entrance {
  readonly glideMs: number;
  readonly queues: boolean;
  readonly exit: Action | undefined;
}

type Values = Map<Prop, unknown>;

/** What keeps the pointer and the keyboard from a row in its exit. */
const INERT: Values = new Map([
  [propOf('pointerEvents'), false],
  [propOf('access'), null],
]);

/** The runs of a collection's sprite, which are also its glides, its entrance and its exit. */
export class RowRunner extends Runner {
  readonly #manner: Manner;
  readonly #glides: Glides;
  #sample: Sample | null = null;
  #entrance: Transition | null = null;
  /** What the data has changed during the entrance, whose later steps know nothing of that. */
  #newer: Values | null = null;
  #loop: Transition | null = null;
  /** All that the loop may ever take. */
  #looped: Set<Prop> | null = null;
  #isCompilingLoop = false;
  #exit: Transition | null = null;
  #exitEnded: (() => void) | null = null;
  /** From the start of the exit until the row returns: what leaving has changed, as it would be at rest. */
  #resting: Values | null = null;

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
    this.#loop?.taken.delete(prop);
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

  enter(atOnce: boolean): void {
    const { intro } = this.#manner;
    this.#entrance = intro ? this.#play(intro, (prop) => keptValue(this.node, prop)) : null;
    if (atOnce) this.#skipEntrance();
    this.#startLoop();
  }

  /** Takes the sprite off the stage after its exit. `ended` is also called if the row returns. */
  leave(atOnce: boolean, ended: () => void): void {
    const { node } = this;
    const { exit } = this.#manner;
    const resting = this.#freezeEntrance();
    for (const [prop, value] of INERT) {
      resting.set(prop, keptValue(node, prop));
      writeProp(node, prop, value);
    }
    this.#resting = resting;
    leavingRows.add(node);
    this.#exitEnded?.();
    this.#exitEnded = ended;
    this.#exit = exit && !atOnce ? this.#play(exit, this.#restingNoter(resting)) : null;
    this.#checkExit();
  }

  /** If the row was leaving, undoes its exit, in as long as that had run. */
  stay(atOnce: boolean): void {
    const resting = this.#resting;
    if (!resting) return;
    const ms = atOnce ? 0 : (this.#exit?.readTime() ?? 0);
    this.#exit?.cancel();
    this.#endExit();
    this.#resting = null;
    leavingRows.delete(this.node);
    // A loop that has lost a prop would go on from wherever the exit left it, so it begins anew.
    const looped = this.#loop && this.#looped;
    const restarts = looped && [...resting.keys()].some((prop) => looped.has(prop));
    if (restarts) this.#endLoop();
    for (const [prop, value] of resting) {
      const glides = ms > 0 && !looped?.has(prop) && canGlide(this.node, prop, value);
      if (glides) this.#glides.start(prop.index, value, ms);
      else writeProp(this.node, prop, value);
    }
    if (restarts) this.#startLoop();
  }

  override advance(dt: number): boolean {
    const glides = this.#glides;
    const hasRuns = this.awake.length > 0 || this.asleep !== null;
    const isRunning = hasRuns && super.advance(dt);
    // A run that takes a prop is newer than the data that glides it.
    if (hasRuns) glides.stopHeld(this);
    if (this.node.home?.reducedMotion) glides.finish();
    else glides.advance(dt);
    if (this.#entrance?.cancelled) this.#endEntrance(false);
    if (this.#exit) this.#checkExit();
    return isRunning || glides.active;
  }

  override takeOver(prop: Prop): void {
    this.#glides.stop(prop.index);
    this.#newer?.delete(prop);
    this.#loop?.taken.delete(prop);
    super.takeOver(prop);
  }

  override slotOf(prop: Prop): Slot {
    if (this.#isCompilingLoop) this.#looped?.add(prop);
    return super.slotOf(prop);
  }

  override prepare(): void {
    if (this.#looped && !this.#loop && !this.#resting) this.#startLoop();
    super.prepare();
  }

  /** A sprite that is taken off the stage comes back as its data has it. */
  override cancelAll(): void {
    if (!this.node.destroyed) {
      this.#endLoop();
      this.#skipEntrance();
      this.#glides.finish();
    }
    super.cancelAll();
    this.#endExit();
  }

  #play(action: Action, valueFor: (prop: Prop) => unknown): Transition | null {
    try {
      const transition = new Transition(this.node, action, valueFor);
      transition.start(false);
      return transition;
    } catch (error) {
      sceneOf(this.node)?.raise(error, 'An action');
      return null;
    }
  }

  #startLoop(): void {
    const { loop } = this.#manner;
    if (!loop) return;
    this.#looped = new Set();
    this.#isCompilingLoop = true;
    this.#loop = this.#play(loop, (prop) => this.#glides.targetOf(prop.index) ?? keptValue(this.node, prop));
    this.#isCompilingLoop = false;
  }

  /** Puts back what the loop found. */
  #endLoop(): void {
    const loop = this.#loop;
    this.#loop = null;
    loop?.cancel();
    for (const [prop, value] of loop?.taken ?? []) writeProp(this.node, prop, value);
  }

  /** Gives what to call as the exit takes a prop. */
  #restingNoter(resting: Values): (prop: Prop) => void {
    const glides = this.#glides;
    return (prop) => {
      const found = this.#loop?.taken;
      const own = found?.has(prop) ? found.get(prop) : keptValue(this.node, prop);
      if (!resting.has(prop)) resting.set(prop, glides.targetOf(prop.index) ?? own);
      glides.stop(prop.index);
    };
  }

  /** Takes the entrance to its end. */
  #skipEntrance(): void {
    const entrance = this.#entrance;
    if (!entrance) return;
    if (!entrance.cancelled) entrance.seek(entrance.duration);
    this.#endEntrance(true);
  }

  /** Stops the entrance where it is. Gives the values that it would have ended on. */
  #freezeEntrance(): Values {
    const { node } = this;
    const ends: Values = new Map();
    if (!this.#entrance) return ends;
    // Those that it takes on its way to the end join the map, with the values that they have now.
    const shown = this.#entrance.taken;
    for (const prop of shown.keys()) shown.set(prop, keptValue(node, prop));
    this.#skipEntrance();
    for (const [prop, value] of shown) {
      if (this.#glides.targetOf(prop.index) === undefined) ends.set(prop, keptValue(node, prop));
      writeProp(node, prop, value);
    }
    return ends;
  }

  #endEntrance(atOnce: boolean): void {
    const newer = this.#newer;
    this.#entrance = this.#newer = null;
    for (const [prop, value] of newer ?? [])
      if ((this.#glides.targetOf(prop.index) ?? keptValue(this.node, prop)) !== value)
        this.change(prop, value, atOnce);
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
}
