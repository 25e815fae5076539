import { type ReleaseWatcher, releaseWatchers, type Texture } from '../../../assets/texture.js';
import type { EntryHandler } from '../../../render/entry-handlers.js';
import type { Compositor } from '../../../render/software/compositor.js';
import type { Surface } from '../../../render/software/surface.js';
import type { Filtered } from '../result.js';
import { WASM } from '../wasm.generated.js';
import { Picture, SimdPasses } from './simd-passes.js';

/** Runs filters in the compositor's memory. */
export class SoftwareFilters implements EntryHandler<Filtered>, ReleaseWatcher {
  readonly #compositor: Compositor;
  readonly #passes: SimdPasses;
  readonly #outputs = new Map<Texture, { readonly picture: Picture; version: number }>();

  constructor(compositor: Compositor) {
    this.#compositor = compositor;
    this.#passes = new SimdPasses(compositor.kernel, compositor.link(WASM));
    releaseWatchers.add(this);
  }

  prepare({ result: { texture, plan, inputs } }: Filtered): void {
    const { kernel, layers, targets } = this.#compositor;
    const output = this.#outputs.get(texture) ?? { picture: new Picture(kernel), version: -1 };
    if (output.version === texture.version) return;
    this.#outputs.set(texture, output);
    layers.prepare(inputs[0]);
    this.#passes.run(plan, layers.surfaceOf(inputs[0].texture) as Surface, output.picture);
    targets.set(texture, output.picture);
    output.version = texture.version;
  }

  textureReleased(texture: Texture): void {
    this.#outputs.get(texture)?.picture.free();
    if (this.#outputs.delete(texture)) this.#compositor.targets.delete(texture);
  }
}
