// What the keyboard and assistive technology do to a sprite, with the events that a pointer would raise.

import type { MirrorFields } from '../../../shared/access.js';
import { Column } from '../../../shared/props.js';
import { Bounds, type Edges } from '../../scene/bounds.js';
import { dispatch } from '../../scene/events.js';
import { viewMatrix } from '../../scene/geometry.js';
import { Matrix } from '../../scene/matrix.js';
import type { Node } from '../../scene/node.js';
import { convert, stageMatrix } from '../../scene/placement.js';
import { assignProps, restingValue } from '../../scene/props.js';
import type { Scene } from '../../scene/scene.js';
import { extentOf } from './extent.js';

/** What the DOM says of a click that no pointer made. */
const NO_POINTER = { pointerId: -1, pointerType: '', isPrimary: false, pressure: 0, button: 0, buttons: 0 };
/** The room that is left between a revealed sprite and the edge of the view. */
const MARGIN = 24;

/** Raises a pointer's event at the middle of the sprite. */
export function raiseOn(node: Node, type: string, fields: MirrorFields): void {
  if (!node.scene || node.destroyed) return;
  const { left, top, right, bottom } = extentOf(node, new Bounds());
  const x = (left + right) / 2 || 0;
  const y = (top + bottom) / 2 || 0;
  const { x: localX, y: localY } = convert(node, x, y, true);
  const { x: worldX, y: worldY } = convert(node.scene.root, x, y, true);
  dispatch(node, type, { ...NO_POINTER, ...fields, x, y, localX, localY, worldX, worldY, index: undefined });
}

/** Moves a node by a distance on the stage. `toStage` leads there from the space that its position is given in. */
function shift(node: Node, toStage: Matrix, across: number, down: number): void {
  const { a, b, c, d } = toStage.invert();
  const x = restingValue(node, Column.X) + a * across + c * down;
  const y = restingValue(node, Column.Y) + b * across + d * down;
  if (Number.isFinite(x + y)) assignProps(node, { x, y });
}

/** Moves a sprite by a distance on the stage, whatever turns or scales it. */
export function nudge(node: Node, across: number, down: number): void {
  const scene = node.scene as Scene;
  const space = new Matrix();
  if (node.parent === scene.root) viewMatrix(scene, node.extras.parallax, space);
  else stageMatrix(node.parent as Node, space);
  shift(node, space, across, down);
}

/** Pans the camera, if the sprite is not all in the view, by as little as brings it there. */
export function reveal(node: Node, view: Bounds): void {
  const { root, camera } = node.scene as Scene;
  const extent = extentOf(node, new Bounds());
  const across = overshoot(extent, view, 'left', 'right');
  const down = overshoot(extent, view, 'top', 'bottom');
  if (across || down) shift(camera, stageMatrix(root, new Matrix()), across, down);
}

function overshoot(extent: Edges, view: Edges, near: keyof Edges, far: keyof Edges): number {
  const before = extent[near] - view[near];
  const after = view[far] - extent[far];
  // It fits, or it covers the view.
  if (before < 0 === after < 0) return 0;
  const margin = Math.min(MARGIN, (before + after) / 2);
  return before < 0 ? before - margin : margin - after;
}
