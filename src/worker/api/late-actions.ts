import { isPaused } from '../scene/ancestry.js';
import type { Node } from '../scene/node.js';
import type { Scene, System } from '../scene/scene.js';

interface LateAction {
  readonly callback: (dt: number) => void;
  readonly owner: Node | undefined;
  /** The tick in which it was added, and which it sits out. */
  readonly addedIn: number;
}

/** It waits whenever its owner's own `action` does. */
const isDue = ({ owner }: LateAction): boolean => !owner || (owner.scene !== null && !isPaused(owner));

/** One scene's callbacks for when everything has moved. */
export class LateActions implements System {
  readonly #actions = new Set<LateAction>();
  readonly #scene: Scene;

  constructor(scene: Scene) {
    this.#scene = scene;
  }

  get busy(): boolean {
    for (const action of this.#actions) if (isDue(action)) return true;
    return false;
  }

  add(callback: (dt: number) => void, owner: Node | undefined): () => void {
    const action = { callback, owner, addedIn: this.#scene.tick };
    this.#actions.add(action);
    this.#scene.host.wake();
    return () => void this.#actions.delete(action);
  }

  actLate(): void {
    this.#actions.forEach(this.#call);
  }

  readonly #call = (action: LateAction): void => {
    const scene = this.#scene;
    const { callback, addedIn } = action;
    if (addedIn === scene.tick || !isDue(action)) return;
    try {
      callback(scene.dt);
    } catch (error) {
      this.#actions.delete(action);
      scene.raise(error, 'An afterActions callback');
    }
  };
}
