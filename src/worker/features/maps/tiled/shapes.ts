import type { Fields } from '../files/fields.js';
import type { Shape } from '../model/outline.js';

/** The members that give an object another shape than a rectangle. */
export const SHAPES = ['ellipse', 'capsule', 'point', 'polygon', 'polyline', 'text'] as const;

/** An object as the file places it, with its anchor at its top left. */
export function readShape(object: Fields): Shape {
  const shape = SHAPES.find((name) => object.json[name]) ?? 'rect';
  const corners =
    shape === 'polygon' || shape === 'polyline' ? object.list(shape, 'a corner of an object') : null;
  return {
    shape,
    x: object.number('x', 0),
    y: object.number('y', 0),
    width: object.number('width', 0),
    height: object.number('height', 0),
    anchorX: 0,
    anchorY: 0,
    rotation: (object.number('rotation', 0) * Math.PI) / 180,
    points: corners?.flatMap((corner) => [corner.number('x'), corner.number('y')]) ?? null,
  };
}
