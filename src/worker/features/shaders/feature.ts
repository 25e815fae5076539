import { SpriteThreadError } from '../../../shared/errors.js';
import { releaseWatchers } from '../../assets/texture.js';
import type { Feature } from '../../registry/feature.js';
import type { LayerCanvases } from '../../render/canvas2d/layer-canvases.js';
import { EntryKind } from '../../render/draw-list.js';
import type { EntryHandler } from '../../render/entry-handlers.js';
import { Nesting } from '../../render/layers/layer-kind.js';
import type { Compositor } from '../../render/software/compositor.js';
import type { Surface } from '../../render/software/surface.js';
import type { Shaded } from './shaded.js';
import { shaderHandler, shaderOf } from './shader.js';
import { ShaderWriter } from './shader-writer.js';
import { GlShading } from './webgl2.js';

const unsupported = (renderer: string): SpriteThreadError =>
  new SpriteThreadError(
    'unsupported',
    `The ${renderer} renderer draws sprites without their shader. Use renderer: 'webgl2' to have it.`,
  );

function software({ layers, targets }: Compositor): EntryHandler<Shaded> {
  const error = unsupported('software');
  releaseWatchers.add({ textureReleased: (texture) => void targets.delete(texture) });
  return {
    prepare(entry) {
      const [layer] = entry.inputs;
      layers.prepare(layer);
      targets.set(entry.texture, layers.surfaceOf(layer.texture) as Surface);
      entry.refuse(error);
    },
  };
}

function canvas2d(layers: LayerCanvases): EntryHandler<Shaded> {
  const error = unsupported('canvas2d');
  return {
    prepare(entry) {
      const [layer] = entry.inputs;
      if (layers.isCurrent(entry.texture)) return;
      layers.prepare(layer);
      layers.provide(entry.texture, layers.imageOf(layer.texture));
      entry.refuse(error);
    },
  };
}

/** Users' own fragment shaders. */
export const shadersFeature: Feature = {
  props: ['shader'],
  propHandlers: { shader: shaderHandler },
  layers: [
    { nesting: Nesting.Shader, suits: (node) => shaderOf(node)?.source !== undefined, Writer: ShaderWriter },
  ],
  entries: [{ kind: EntryKind.Shaded, webgl2: (device) => new GlShading(device), software, canvas2d }],
};
