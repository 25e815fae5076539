import { Column, type Prop } from '../../shared/props.js';
import type { KeptBillboard } from './billboard.js';
import { lookOf } from './look.js';
import { Matrix } from './matrix.js';
import { Flag, type Node } from './node.js';
import type { Scene } from './scene.js';

/** A rectangle in a node's own space. */
export class Box {
  left = 0;
  top = 0;
  width = 0;
  height = 0;
}

export function anchorXOf(node: Node): number {
  const anchor = node.block[node.row + Column.AnchorX];
  return Number.isNaN(anchor) ? (lookOf(node)?.pivotX ?? node.frame?.pivotX ?? 0) : anchor;
}

export function anchorYOf(node: Node): number {
  const anchor = node.block[node.row + Column.AnchorY];
  return Number.isNaN(anchor) ? (lookOf(node)?.pivotY ?? node.frame?.pivotY ?? 0) : anchor;
}

/** Whether the prop is a size or an anchor that is left to the node's look or frame. */
export function isAutomatic({ extras, block, row }: Node, { name, index }: Prop): boolean {
  if (name === 'width' || name === 'height') return extras[name] === null;
  return (name === 'anchorX' || name === 'anchorY') && Number.isNaN(block[row + index]);
}

/** The node's untrimmed rectangle, around its anchor. */
export function boxOf(node: Node, out: Box): Box {
  const look = lookOf(node);
  const { extras, frame, block, row } = node;
  out.width = extras.width ?? (look ?? frame)?.width ?? 0;
  out.height = extras.height ?? (look ?? frame)?.height ?? 0;
  // Spelt out, since `anchorXOf` would box the number that it returns.
  let anchorX = block[row + Column.AnchorX];
  let anchorY = block[row + Column.AnchorY];
  if (Number.isNaN(anchorX)) anchorX = look?.pivotX ?? frame?.pivotX ?? 0;
  if (Number.isNaN(anchorY)) anchorY = look?.pivotY ?? frame?.pivotY ?? 0;
  out.left = -anchorX * out.width;
  out.top = -anchorY * out.height;
  return out;
}

const view = new Matrix();

/** Whether its props do not tell where it paints: it follows the camera or a hook's whim, or leaves a trail. */
export function isVolatile({ flags, extras, parent }: Node): boolean {
  if (flags & Flag.HasTransform || parent === null) return true;
  return extras.parallax !== 1 || extras.fixedSize || extras.trail !== null || extras.billboard !== null;
}

/** Works out what `localMatrix` gives. */
export function computeTransform(node: Node, out: Matrix): Matrix {
  const { home, extras } = node;
  if (node === home?.root) return viewMatrix(home, 1, out);
  ownTransform(node, out);
  (extras.billboard as KeptBillboard | null)?.place(node, out);
  if (extras.parallax !== 1 && home && node.parent === home.root) {
    out.multiply(viewMatrix(home, extras.parallax, view), out);
    out.multiply(viewMatrix(home, 1, view).invert(), out);
  }
  return out;
}

/** As `computeTransform`, before `billboard` and `parallax` have their say. */
export function ownTransform(node: Node, out: Matrix): Matrix {
  const { home, extras, block, row } = node;
  const rotation = block[row + Column.Rotation];
  const sin = rotation === 0 ? 0 : Math.sin(rotation);
  const cos = rotation === 0 ? 1 : Math.cos(rotation);
  const shearX = extras.skewX === 0 ? 0 : Math.tan(extras.skewX);
  const shearY = extras.skewY === 0 ? 0 : Math.tan(extras.skewY);
  const undoesZoom = extras.fixedSize && extras.billboard === null;
  const zoom = undoesZoom && home ? home.camera.extras.zoom ** layerOf(node).extras.parallax : 1;
  const scaleX = block[row + Column.ScaleX] / zoom;
  const scaleY = block[row + Column.ScaleY] / zoom;
  out.a = (cos - sin * shearY) * scaleX;
  out.b = (sin + cos * shearY) * scaleX;
  out.c = (cos * shearX - sin) * scaleY;
  out.d = (sin * shearX + cos) * scaleY;
  out.x = block[row + Column.X];
  out.y = block[row + Column.Y];

  if (node.flags & Flag.HasTransform) {
    try {
      node.sprite?.transform(out);
    } catch (error) {
      node.flags &= ~Flag.HasTransform;
      home?.raise(error, `${node.sprite?.constructor.name}.transform()`);
    }
  }
  return out;
}

/** From the world to the stage, for a layer that follows the camera by the fraction `parallax`. */
export function viewMatrix({ camera, width, height }: Scene, parallax: number, out: Matrix): Matrix {
  const zoom = camera.extras.zoom ** parallax;
  const sin = Math.sin(-camera.rotation * parallax) * zoom;
  const cos = Math.cos(camera.rotation * parallax) * zoom;
  const x = width / 2 + (camera.x - width / 2) * parallax;
  const y = height / 2 + (camera.y - height / 2) * parallax;
  return out.set(cos, sin, -sin, cos, width / 2 - cos * x + sin * y, height / 2 - sin * x - cos * y);
}

function layerOf(node: Node): Node {
  return node.parent?.parent ? layerOf(node.parent) : node;
}
