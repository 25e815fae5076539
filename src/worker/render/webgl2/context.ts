import { fail } from '../../../shared/errors.js';
import { releaseWatchers } from '../../assets/texture.js';
import type { DrawList, Entry } from '../draw-list.js';
import type { RendererOptions } from '../renderer.js';
import { fitCanvas } from '../surface.js';
import { Device } from './device.js';
import { Instances } from './instances.js';

/** A WebGL2 context and the stages that draw with it. It outlives losses, and ends with its last stage. */
export class Context {
  /** Each stage has its instances from its first draw until a loss. */
  readonly stages = new Map<RendererOptions, Instances | null>();
  readonly #gl: WebGL2RenderingContext;
  #device: Device;

  constructor(readonly canvas: OffscreenCanvas) {
    const gl =
      canvas.getContext('webgl2', { antialias: false, depth: false }) ??
      fail('unsupported', 'the browser gives workers no WebGL2');
    this.#gl = gl;
    this.#device = new Device(gl);
    releaseWatchers.add(this.#device.textures);
    canvas.addEventListener('webglcontextlost', (event) => {
      // This is how a page asks to have the context back.
      if (this.stages.size) event.preventDefault();
      releaseWatchers.delete(this.#device.textures);
    });
    canvas.addEventListener('webglcontextrestored', () => {
      if (!this.stages.size) return;
      this.#device = new Device(gl);
      releaseWatchers.add(this.#device.textures);
      for (const stage of this.stages.keys()) this.stages.set(stage, null);
      for (const stage of this.stages.keys()) stage.redraw();
    });
  }

  /** False if the context is lost. */
  render(stage: RendererOptions, list: DrawList): boolean {
    const gl = this.#gl;
    if (gl.isContextLost()) {
      list.markDrawn();
      return false;
    }
    const instances = this.stages.get(stage) ?? new Instances(gl);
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
    if (this.stages.size) return;
    releaseWatchers.delete(this.#device.textures);
    // Browsers allow few contexts, and count this one until it is collected.
    this.#gl.getExtension('WEBGL_lose_context')?.loseContext();
  }
}
