import type { Action } from '../../../shared/actions/types.js';
import { Mark, startsSprite } from '../../../shared/collections/mark.js';
import type { RowMotion } from '../../../shared/collections/types.js';
import { asError, type SpriteThreadError } from '../../../shared/errors.js';
import { Effect, NAMED_PROP_COUNT, PROPS, type Prop } from '../../../shared/props.js';
import { BOXED } from '../../../shared/protocol.js';
import { features, MissingFeature } from '../../registry/registry.js';
import { sceneOf } from '../../scene/ancestry.js';
import { collectionGroups } from '../../scene/collection-groups.js';
import { Node } from '../../scene/node.js';
import { accept, setAccepted } from '../../scene/props.js';
import type { Scene } from '../../scene/scene.js';
import { move } from '../../scene/tree.js';
import { requireFeaturesOf } from '../actions/steps.js';
import { splitEntrance } from './entrance.js';
import { RowEvents } from './row-events.js';
import { type Manner, RowRunner } from './row-runner.js';

/** Stands for a value that its feature has refused. */
const REFUSED = Symbol();

/** Whoever has made a change. */
export interface Sender {
  nodeOf(id: number): Node | undefined;
  /** A prop's value with the sprites and assets that it names. Throws if one has been unloaded. */
  resolve(prop: Prop, value: unknown): unknown;
  raise(error: SpriteThreadError): void;
}

/** The scene's side of a collection: a group, with a child for each row. */
export class Rows {
  readonly group: Node;
  readonly events: RowEvents;
  readonly #scene: Scene;
  readonly #manner: Manner;
  /** Rows that neither glide, enter nor exit need no runner. */
  readonly #moves: boolean;

  constructor(scene: Scene, group: Node, { glide = 0, enter, exit }: RowMotion) {
    for (const action of [enter, exit]) if (action) requireFeaturesOf(action);
    const { ms, queue = false } = typeof glide === 'number' ? { ms: glide } : glide;
    this.group = group;
    this.events = new RowEvents(group);
    this.#scene = scene;
    this.#manner = {
      glideMs: ms,
      queues: queue,
      ...splitEntrance(enter),
      exit: exit && withoutDestroy(exit),
    };
    this.#moves = Boolean(ms || enter || exit);
    collectionGroups.add(group);
  }

  /** Applies what `Changes` wrote. Returns whether it named a sprite that is no more. */
  change(words: Float64Array, values: unknown[], sender: Sender): boolean {
    const accepted = this.#acceptAll(words, values, sender);
    const isUnseen = this.#isUnseen;
    let anyMissed = false;
    /** The row that has just come onto the stage, whose children have nowhere to glide from either. */
    let arrival: Node | null = null;
    for (let at = 0; at < words.length; ) {
      const isRow = words[at] === Mark.Row;
      const node = sender.nodeOf(words[at + 1]);
      const start = at + 2;
      for (at = start; at < words.length && !startsSprite(words[at]); ) at += 2;
      if (!node || node.destroyed) {
        anyMissed = true;
        continue;
      }
      let runner = node.runs instanceof RowRunner ? node.runs : null;
      const isNew = !runner || runner.isGone;
      const atOnce = isNew || isUnseen || (arrival !== null && node.parent === arrival);
      if (isRow && runner?.isGone) move(node, this.group);
      if (isRow && isNew) {
        arrival = node;
        this.events.arrived(node);
      }
      if (isRow ? this.#moves : this.#manner.glideMs > 0) runner ??= new RowRunner(node, this.#manner);
      runner?.stay(atOnce);
      for (let pair = start; pair < at; pair += 2) {
        const code = words[pair];
        const word = words[pair + 1];
        const prop = PROPS[code === Mark.Reset ? word : code & (BOXED - 1)];
        const value = code === Mark.Reset ? prop.initial : code < BOXED ? word : accepted[word];
        if (value === REFUSED) continue;
        if (runner) runner.change(prop, value, atOnce);
        else setAccepted(node, prop, value);
      }
      runner?.endChange(atOnce);
      if (isRow && isNew) runner?.enter(isUnseen);
    }
    return anyMissed;
  }

  /** Resolves when each of the rows has left the stage, or returned. */
  async exit(nodes: readonly Node[]): Promise<void> {
    const isUnseen = this.#isUnseen;
    const exits = nodes.map(({ runs, destroyed }) => {
      if (!(runs instanceof RowRunner) || destroyed) return undefined;
      return new Promise<void>((ended) => runs.leave(isUnseen, ended));
    });
    await Promise.all(exits);
  }

  /** Time does not pass for the rows, while their data moves on. Whatever began now would be stale when it showed. */
  get #isUnseen(): boolean {
    return !sceneOf(this.group) || this.#scene.host.suspended === true;
  }

  /** Comes before any change, since a missing feature has the whole command tried again. */
  #acceptAll(words: Float64Array, values: unknown[], sender: Sender): unknown[] {
    const accepted: unknown[] = [];
    const refusals: [error: unknown, prop: Prop][] = [];
    let id = 0;
    for (let at = 0; at < words.length; at += 2) {
      const code = words[at];
      const word = words[at + 1];
      if (startsSprite(code)) id = word;
      if (code < NAMED_PROP_COUNT) continue;
      const prop = PROPS[code & (BOXED - 1)];
      features.requireProp(prop, code < BOXED ? word : values[word]);
      const node = code >= BOXED && sender.nodeOf(id);
      if (!node) continue;
      try {
        const value = sender.resolve(prop, values[word]);
        // A row's props are all that it shows, so a partial value keeps nothing of the one before.
        accepted[word] = accept(prop.effect & Effect.Partial ? new Node() : node, prop, value);
      } catch (error) {
        if (error instanceof MissingFeature) throw error;
        accepted[word] = REFUSED;
        refusals.push([error, prop]);
      }
    }
    for (const [error, prop] of refusals) sender.raise(asError(error, prop.name));
    return accepted;
  }
}

/** The collection destroys a sprite after its exit, once it is certain that the row has not returned. */
function withoutDestroy(action: Action): Action {
  if (action.type === 'destroy') return { type: 'wait', ms: 0 };
  const isList = action.type === 'sequence' || action.type === 'parallel';
  return isList ? { ...action, actions: action.actions.map(withoutDestroy) } : action;
}
