import type { Action } from '../../../shared/actions/types.js';
import { PROPS, type Prop } from '../../../shared/props.js';
import type { Node } from '../../scene/node.js';
import { Playback } from '../actions/playback.js';
import type { Slot } from '../actions/slot.js';

const YIELDING = { onConflict: 'yield' } as const;

/** An entrance or an exit: a run that nothing cancels by taking a prop, and that tells which props it takes. */
export class Transition extends Playback {
  /** Each prop of the node that it has taken, with what `valueFor` gave just before. */
  readonly taken = new Map<Prop, unknown>();
  readonly #valueFor: (prop: Prop) => unknown;

  constructor(node: Node, action: Action, valueFor: (prop: Prop) => unknown) {
    super(node, action, 0, YIELDING);
    this.#valueFor = valueFor;
  }

  override remember(slot: Slot, value: unknown): void {
    const { node, prop } = slot;
    if (node === this.node && prop === PROPS[prop.index] && !this.taken.has(prop))
      this.taken.set(prop, this.#valueFor(prop));
    super.remember(slot, value);
  }
}
