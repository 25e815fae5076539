// The seam between the engine and its features. It alone may name types of the layers above it.

import type { PropName } from '../../shared/props.js';
import type { RendererName } from '../../shared/protocol.js';
import type { RunExtension } from '../features/actions/extension.js';
import type { ActionCompilers } from '../features/actions/steps.js';
import type { Formats } from '../features/images/load-as.js';
import type { CommandHandlers } from '../host/commands.js';
import type { LayerCanvases } from '../render/canvas2d/layer-canvases.js';
import type { EntryKind } from '../render/draw-list.js';
import type { EntryHandler } from '../render/entry-handlers.js';
import type { LayerKind } from '../render/layers/layer-kind.js';
import type { Gradients } from '../render/looks/paints.js';
import type { RendererKind } from '../render/renderer.js';
import type { Compositor } from '../render/software/compositor.js';
import type { Device } from '../render/webgl2/device.js';
import type { GlEntryHandler } from '../render/webgl2/draw-calls.js';
import type { LookKind } from '../scene/look.js';
import type { PropHandler } from '../scene/prop-handler.js';

/** All that a feature adds to the engine. Each has one of these, in the `feature.ts` of its folder. */
export interface Feature {
  /** The props that call for it, when they are given anything but their initial value. */
  readonly props?: readonly (PropName | 'gradient')[];
  readonly propHandlers?: { readonly [Name in PropName]?: PropHandler };
  /** Ways to draw a sprite itself. */
  readonly looks?: readonly LookKind[];
  /** Ways to draw a sprite with its descendants, through a buffer. */
  readonly layers?: readonly LayerKind[];
  readonly actions?: Partial<ActionCompilers>;
  readonly commands?: Partial<CommandHandlers>;
  readonly entries?: readonly EntryHandling[];
  readonly formats?: Partial<Formats>;
  readonly gradients?: Gradients;
  readonly runs?: RunExtension;
  /** Does what would wait for a blocked page, at a time when it is likely to be free. */
  warmUp?(): void;
  readonly renderers?: { readonly [Name in RendererName]?: RendererKind };
}

/** How to make each renderer's handler for a kind of draw entry. */
export interface HandlerFactories {
  webgl2(device: Device): GlEntryHandler;
  software(compositor: Compositor): EntryHandler;
  canvas2d(layers: LayerCanvases): EntryHandler;
}

/** A renderer declares its handlers for the kinds that came before it, and a new kind brings one for each renderer. */
export type EntryHandling = { readonly kind: EntryKind } & Partial<HandlerFactories>;
