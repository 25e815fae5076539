import { fail } from '../../../shared/errors.js';
import { releaseWatchers } from '../../assets/texture.js';
import { features } from '../../registry/registry.js';
import type { DrawList, Entry } from '../draw-list.js';
import type { RendererOptions } from '../renderer.js';
import { fitCanvas } from '../surface.js';
import { Device } from './device.js';
import { Instances } from './instances.js';

/** A WebGL2 context and the stages that draw with it. It outlives losses, and ends with its last stage. */
export class Context {
  /** Each stage has its instances from its first draw until a loss. */
  readonly stages = new Map<RendererOptions, Instances | null>();
  /** Resolves when it can first draw, and rejects if the driver refuses a shader. */
  readonly ready: Promise<void>;
  readonly #gl: WebGL2RenderingContext;
  #device: Device;
  readonly #onFeature = (): Promise<void> => this.#device.prepare();

  constructor(readonly canvas: OffscreenCanvas) {
    const gl =
      canvas.getContext('webgl2', { antialias: false, depth: false }) ??
      fail('unsupported', 'the browser gives workers no WebGL2');
    this.#gl = gl;
    this.#device = new Device(gl);
    this.ready = this.#device.prepare();
    releaseWatchers.add(this.#device.textures);
    features.observers.add(this.#onFeature);
    canvas.addEventListener('webglcontextlost', (event) => {
      // This is how a page asks to have the context back.
      if (this.stages.size) event.preventDefault();
      releaseWatchers.delete(this.#device.textures);
    });
    canvas.addEventListener('webglcontextrestored', async () => {
      if (!this.stages.size) return;
      this.#device = new Device(gl);
      releaseWatchers.add(this.#device.textures);
      for (const stage of this.stages.keys()) this.stages.set(stage, null);
      await this.#device.prepare();
      for (const stage of this.stages.keys()) stage.redraw();
    });
  }

  /** False if the context is lost, or has yet to get its programs back. */
  render(stage: RendererOptions, list: DrawList): boolean {
    const gl = this.#gl;
    if (gl.isContextLost() || !this.#device.programs.linked) {
      list.markDrawn();
      return false;
    }
    const instances = this.stages.get(stage) ?? new Instances(this.#device);
    this.stages.set(stage, instances);
    fitCanvas(this.canvas, list);
    this.#device.render(list, instances);
    return !gl.isContextLost();
  }

  takes(entry: Entry): boolean {
    return this.#device.handlers.takes(entry);
  }

  leave(stage: RendererOptions): void {
    this.stages.get(stage)?.destroy();
    this.stages.delete(stage);
    if (!this.stages.size) this.destroy();
  }

  destroy(): void {
    features.observers.delete(this.#onFeature);
    releaseWatchers.delete(this.#device.textures);
    // Browsers allow few contexts, and count this one until it is collected.
    this.#gl.getExtension('WEBGL_lose_context')?.loseContext();
  }
}
