import { localMatrix } from '../../scene/geometry.js';
import { Matrix } from '../../scene/matrix.js';
import type { Node } from '../../scene/node.js';
import type { Scene } from '../../scene/scene.js';
import { At, outline } from '../collisions/overlap.js';
import { takesPointer } from '../input/pick.js';

/** Only the topmost sprites are told of, which bounds the page's work in each frame. */
const MOST_SPRITES = 4096;

const shape = new Float64Array(At.Size);
const matrices = [new Matrix()];
let found: Float32Array;
let length = 0;

/** The left, top, right and bottom on the stage of each sprite that the pointer could hit. */
export function hitBounds({ root, width, height }: Scene): Float32Array {
  found ??= new Float32Array(MOST_SPRITES * 4);
  length = 0;
  collect(root, 1, [0, 0, width, height]);
  return found.slice(0, length);
}

function collect(node: Node, depth: number, clip: ArrayLike<number>): void {
  if (length === found.length || !takesPointer(node)) return;
  matrices[depth] ??= new Matrix();
  const matrix = matrices[depth];
  outline(node, matrix.multiply(matrices[depth - 1], localMatrix(node, matrix)), shape, 0);
  for (let side = 0; side < 4; side++)
    found[length + side] = side < 2 ? Math.max(shape[side], clip[side]) : Math.min(shape[side], clip[side]);
  const { look, group, extras } = node;
  const inner = extras.clip ? found.slice(length, length + 4) : clip;
  // Particles are never hit, whatever size their emitter has.
  if (found[length] < found[length + 2] && found[length + 1] < found[length + 3] && !extras.particles)
    length += 4;

  const children = group?.paintOrder;
  for (let i = children?.length ?? 0; i-- > 0; ) collect((children as Node[])[i], depth + 1, inner);
  if (look?.items) for (let i = look.items.count; i-- > 0; ) collect(look.items.item(i), depth + 1, clip);
}
