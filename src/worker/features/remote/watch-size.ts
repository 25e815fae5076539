import type { StageSize } from '../../../shared/remote.js';
import type { CommandContext } from '../../host/commands.js';
import type { Scene, System } from '../../scene/scene.js';

/** Tells connected threads the stage's size, which the page has from the DOM. */
class SizeWatch implements System {
  readonly listeners = new Set<(size: StageSize) => void>();
  size: StageSize;
  readonly #scene: Scene;

  constructor(scene: Scene) {
    this.#scene = scene;
    this.size = { width: scene.width, height: scene.height };
  }

  afterDraw(): void {
    const { width, height } = this.#scene;
    if (width === this.size.width && height === this.size.height) return;
    this.size = { width, height };
    for (const listener of this.listeners) listener(this.size);
  }
}

export function watchSize({ scene, signal, progress }: CommandContext<StageSize>): Promise<void> {
  const watch = scene.system(SizeWatch);
  watch.afterDraw();
  watch.listeners.add(progress);
  progress(watch.size);
  return new Promise((resolve) => {
    signal.addEventListener('abort', () => resolve(void watch.listeners.delete(progress)));
  });
}
