import type { Action, RunResult } from '../../../shared/actions/index.js';
import type { Node } from '../../scene/node.js';
import { Playback } from './playback.js';
import { runnerOf } from './runner.js';

/** A node's glides: how many are under way, and those that wait for them. */
export class GlideQueue {
  #moving = 0;
  readonly #waiting: Glide[] = [];
  #starting = false;

  add(glide: Glide, queue: boolean): void {
    if (queue && this.#moving > 0) this.#waiting.push(glide);
    else this.#start(glide);
  }

  ended(result: RunResult): void {
    this.#moving--;
    // Whatever took over from one sample is newer than the rest too.
    if (result === 'cancelled') this.#waiting.length = 0;
    // Glides of no length end as they start, and there may be too many of them for the stack.
    if (this.#starting) return;
    this.#starting = true;
    while (this.#moving === 0 && this.#waiting.length > 0) this.#start(this.#waiting.shift() as Glide);
    this.#starting = false;
  }

  #start(glide: Glide): void {
    this.#moving++;
    glide.start(false);
  }
}

class Glide extends Playback {
  protected override ended(result: RunResult): void {
    queueOf(this.node).ended(result);
  }
}

function queueOf(node: Node): GlideQueue {
  const runner = runnerOf(node);
  runner.glideQueue ??= new GlideQueue();
  return runner.glideQueue;
}

/** Plays a tween that nobody awaits: now, or with `queue` when the node's earlier glides have ended. */
export function glide(node: Node, action: Action, queue: boolean): void {
  queueOf(node).add(new Glide(node, action), queue);
}
