import { Dependence, type Pen, Space } from '../../../render/pen.js';
import { Box, boxOf } from '../../../scene/geometry.js';
import { Matrix } from '../../../scene/matrix.js';
import type { Node } from '../../../scene/node.js';
import { stageMatrix } from '../../../scene/placement.js';
import type { Layer } from '../model/layers.js';
import type { MapModel } from '../model/map-model.js';
import { applyBlend } from './part.js';

const box = new Box();
const step = new Matrix();

export const hasParallax = ({ parallaxX, parallaxY }: Layer): boolean => parallaxX !== 1 || parallaxY !== 1;

/** Where a map and each of its parts lie in their node's space. */
export class Placing {
  /** From the map's space to the node's, flips included. */
  readonly map = new Matrix();
  readonly #space = new Space();
  /** From the map's origin of parallax to the centre of the view. */
  readonly #view = new Box();

  update(node: Node, map: MapModel, followsView: boolean): void {
    const { left, top, width, height } = boxOf(node, box);
    const { flipX, flipY } = node.extras;
    this.map.a = (width / map.width || 1) * (flipX ? -1 : 1);
    this.map.d = (height / map.height || 1) * (flipY ? -1 : 1);
    this.map.x = flipX ? left + width : left;
    this.map.y = flipY ? top + height : top;
    const { scene } = node;
    if (!followsView || !scene) return;
    const { a, b, c, d, x, y } = step.multiply(stageMatrix(node, step), this.map).invert();
    this.#view.width = (a * scene.width + c * scene.height) / 2 + x - map.parallaxOriginX;
    this.#view.height = (b * scene.width + d * scene.height) / 2 + y - map.parallaxOriginY;
  }

  /** A look is given a pen that is mirrored already, but tiles among children are not, so `map` has the flips. */
  unflip(
    { space: { matrix }, box: { left, top, width, height } }: Pen,
    { extras: { flipX, flipY } }: Node,
  ): void {
    step.a = flipX ? -1 : 1;
    step.d = flipY ? -1 : 1;
    step.b = step.c = 0;
    step.x = flipX ? 2 * left + width : 0;
    step.y = flipY ? 2 * top + height : 0;
    matrix.multiply(matrix, step);
  }

  /** From the space of the part that has this layer to the node's. Valid until the next call. */
  matrixOf(layer: Layer): Matrix {
    step.a = step.d = layer.scale;
    step.b = step.c = 0;
    step.x = layer.parallaxX === 1 ? 0 : this.#view.width * (1 - layer.parallaxX);
    step.y = layer.parallaxY === 1 ? 0 : this.#view.height * (1 - layer.parallaxY);
    return step.multiply(this.map, step);
  }

  /** Gives the pen a space for that part, made from the node's, which the caller puts back. */
  enter(pen: Pen, outer: Space, layer: Layer): void {
    const space = this.#space;
    space.matrix.multiply(outer.matrix, this.matrixOf(layer));
    space.alpha = outer.alpha;
    space.state = outer.state;
    space.clip = outer.clip;
    pen.space = space;
    applyBlend(pen, layer);
    if (hasParallax(layer)) pen.dependence |= Dependence.Place;
  }
}
