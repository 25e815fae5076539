import type { SpriteThreadError } from '../../../shared/errors.js';
import { isPaused } from '../../scene/ancestry.js';
import type { Node } from '../../scene/node.js';
import type { Scene, System } from '../../scene/scene.js';

/** Keeps the time of the scene's shaders, and keeps the scene ticking while any of them reads it. */
export class ShaderClock implements System {
  /** In milliseconds. A node's time passes while it is drawn with a shader that reads it. */
  readonly times = new WeakMap<Node, { ms: number }>();
  readonly running = new Set<Node>();
  private readonly raised = new Set<string>();

  constructor(private readonly scene: Scene) {}

  get busy(): boolean {
    if (!this.scene.reducedMotion) for (const node of this.running) if (!isPaused(node)) return true;
    return false;
  }

  afterActions(): void {
    if (!this.scene.reducedMotion) this.running.forEach(this.advance);
  }

  raiseOnce(error: SpriteThreadError): void {
    if (!this.raised.has(error.message)) this.scene.host.raise(error);
    this.raised.add(error.message);
  }

  private readonly advance = (node: Node): void => {
    if (isPaused(node)) return;
    const time = this.times.get(node);
    if (time) time.ms += this.scene.dt;
    else this.times.set(node, { ms: this.scene.dt });
    node.touch();
  };
}

export const clockOf = (scene: Scene): ShaderClock => scene.system(ShaderClock);
