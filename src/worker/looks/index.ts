import { Sprite } from '../api/sprite.js';
import { PaintLook } from '../features/paint/paint.js';
import { PanelLook } from '../features/panels/panel.js';
import { ParticlesLook } from '../features/particles/particles.js';
import { ShapeLook } from '../features/shapes/shape.js';
import { TextLook } from '../features/text/text.js';
import { TilesLook } from '../features/tiles/tiles.js';
import { type Look, type LookKind, lookKinds } from '../scene/look.js';
import type { Node } from '../scene/node.js';

function register(Class: new (node: Node, kind: LookKind) => Look, suits: LookKind['suits']): void {
  const kind: LookKind = { suits, create: (node) => new Class(node, kind) };
  lookKinds.push(kind);
}

/** In order of precedence, for a sprite whose props ask for several looks. */
export function registerLooks(): void {
  register(ParticlesLook, ({ extras }) => !!extras.particles);
  register(PaintLook, ({ sprite }) => !!sprite && sprite.paint !== Sprite.prototype.paint);
  register(TextLook, ({ extras }) => extras.text !== null);
  register(TilesLook, ({ frame, extras }) => !!frame && extras.tiled);
  register(PanelLook, ({ frame, extras }) => !!frame && !!extras.nineSlice);
  register(
    ShapeLook,
    ({ frame, extras }) => !frame && (extras.shape ?? extras.fill ?? extras.stroke) !== null,
  );
}
