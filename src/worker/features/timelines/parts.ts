import type { Action, ActionOf, SpriteReference } from '../../../shared/actions/index.js';
import { durationOf } from '../../../shared/actions/timing.js';
import type { Node } from '../../scene/node.js';
import { nodeNamed } from '../motion/reference.js';

interface Entry {
  readonly at: number;
  readonly action: Action;
}

/** A timeline's steps sorted by sprite, with the timelines and staggers inside it opened out. */
export class Parts {
  /** Set if a `repeat` or a `yoyo` names sprites of its own, so that one sprite's part may move another sprite. */
  entangled = false;
  readonly #entries = new Map<Node, Entry[]>();
  readonly #owner: Node;

  constructor(owner: Node, timeline: ActionOf<'timeline'>) {
    this.#owner = owner;
    this.#add(owner, timeline, 0);
  }

  /** For each sprite, all that it does as one action. */
  map<Result>(each: (node: Node, action: Action, index: number) => Result): Result[] {
    return Array.from(this.#entries, ([node, entries], index) => {
      const actions = entries.sort((a, b) => a.at - b.at).map(delayed);
      return each(node, actions.length > 1 ? { type: 'parallel', actions } : actions[0], index);
    });
  }

  #add(node: Node, action: Action, at: number): void {
    if (action.type === 'timeline') {
      for (const step of action.steps) this.#addTo(step.target, node, step.action, at + step.at);
    } else if (action.type === 'stagger') {
      for (const [i, sprite] of action.sprites.entries())
        this.#addTo(sprite, node, action.action, at + i * action.ms);
    } else if ('actions' in action && namesSprites(action)) {
      for (const part of action.actions) {
        if (at < Infinity) this.#add(node, part, at);
        if (action.type === 'sequence') at += durationOf(part);
      }
    } else {
      this.entangled ||= namesSprites(action);
      const entries = this.#entries.get(node) ?? [];
      entries.push({ at, action });
      this.#entries.set(node, entries);
    }
  }

  #addTo(target: SpriteReference | undefined, fallback: Node, action: Action, at: number): void {
    const node = target ? nodeNamed(target, this.#owner) : fallback;
    if (node) this.#add(node, action, at);
  }
}

const delayed = ({ at, action }: Entry): Action =>
  at > 0 ? { type: 'sequence', actions: [{ type: 'wait', ms: at }, action] } : action;

function namesSprites(action: Action): boolean {
  if (action.type === 'repeat' || action.type === 'yoyo') return namesSprites(action.action);
  return 'actions' in action
    ? action.actions.some(namesSprites)
    : action.type === 'timeline' || action.type === 'stagger';
}
