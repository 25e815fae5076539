import type { Feature } from '../../registry/feature.js';
import { EntryKind } from '../../render/draw-list.js';
import { Nesting } from '../../render/layers/layer-kind.js';
import { Flag } from '../../scene/node.js';
import { MaskedCanvases } from './canvas2d.js';
import { maskProp } from './prop.js';
import { MaskedSurfaces } from './software.js';
import { SourceBuffer } from './source-buffer.js';
import { SpriteMask } from './sprite-mask.js';
import { SpriteMaskWriter } from './sprite-mask-writer.js';
import { MaskedTextures } from './webgl2.js';

/** Masks by a shape or by another sprite. */
export const masksFeature: Feature = {
  props: ['mask'],
  propHandlers: { mask: maskProp },
  layers: [
    { nesting: Nesting.MaskSource, suits: ({ flags }) => (flags & Flag.IsMask) !== 0, Writer: SourceBuffer },
    {
      nesting: Nesting.Mask,
      suits: ({ extras }) => extras.mask instanceof SpriteMask,
      Writer: SpriteMaskWriter,
    },
  ],
  entries: [
    {
      kind: EntryKind.Masked,
      webgl2: (device) => new MaskedTextures(device),
      software: (compositor) => new MaskedSurfaces(compositor),
      canvas2d: (layers) => new MaskedCanvases(layers),
    },
  ],
};
