import type { Layer } from '../draw-list.js';
import type { Device } from './device.js';
import type { GlEntryHandler } from './draw-calls.js';
import { Instances } from './instances.js';

/** Draws each layer on its texture's copy on the GPU. */
export class LayerTextures implements GlEntryHandler<Layer> {
  readonly #device: Device;

  constructor(device: Device) {
    this.#device = device;
  }

  prepare({ list, texture }: Layer): void {
    const device = this.#device;
    const target = device.textures.copyOf(texture);
    if (target.version === texture.version) return;
    target.instances ??= new Instances(device);
    device.textures.upload(target);
    device.render(list, target.instances, target);
  }
}
