import type { Display } from '../../host/display.js';
import { compose } from '../../render/compose.js';
import { State } from '../../render/draw-list.js';
import { Space } from '../../render/pen.js';
import { Matrix } from '../../scene/matrix.js';
import { Flag, type Node } from '../../scene/node.js';
import { localMatrix } from '../../scene/placement.js';
import type { Scene } from '../../scene/scene.js';
import { withChangesQueued } from '../../scene/tree.js';

/** Every GPU has a canvas this large. */
const TILE = 2048;

export interface Subject {
  /** Null for the whole stage. */
  readonly node: Node | null;
  readonly width: number;
  readonly height: number;
  /** From the space of the stage, or of the node, to the picture's pixels. */
  readonly matrix: Matrix;
}

function inheritsNearest({ parent }: Node): boolean {
  if (!parent) return false;
  const { sampling } = parent.extras;
  return sampling === 'inherit' ? inheritsNearest(parent) : sampling === 'nearest';
}

/** A change of scale that comes of exporting is no zoom, in which looks would cut corners. */
function settle({ systems }: Scene): void {
  for (const system of systems) system.stopped?.();
}

/**
 * Draws with the stage's own list and renderer, which have every texture and shader already. The stage's picture is
 * drawn again in the same task, so the screen never shows a tile.
 */
export async function drawInTiles(
  display: Display,
  scene: Scene,
  { node, width, height, matrix }: Subject,
  picture: OffscreenCanvasRenderingContext2D,
): Promise<void> {
  const { list, pen, renderer } = display;
  const before = { width: list.width, height: list.height, background: list.background };
  const stageSpace = pen.space;
  const space = new Space();
  const top = node ?? scene.root;
  const placing = node ? new Matrix().multiply(matrix, localMatrix(node, new Matrix()).invert()) : matrix;
  space.state = inheritsNearest(top) ? State.Nearest : 0;
  space.clip.right = list.width = Math.min(width, TILE);
  space.clip.bottom = list.height = Math.min(height, TILE);
  if (node) list.background = 0;
  pen.space = space;
  const tiles: Promise<void>[] = [];
  try {
    for (let y = 0; y < height; y += TILE) {
      for (let x = 0; x < width; x += TILE) {
        space.matrix.copy(placing);
        space.matrix.x -= x;
        space.matrix.y -= y;
        settle(scene);
        top.touch(Flag.Restacked);
        withChangesQueued(() => compose(pen, scene, top));
        pen.finish();
        renderer.draw(list);
        const pixels = renderer.snapshot(list);
        tiles.push(Promise.resolve(pixels).then((tile) => picture.putImageData(tile, x, y)));
      }
    }
  } finally {
    pen.space = stageSpace;
    Object.assign(list, before);
    settle(scene);
    scene.root.touch(Flag.Restacked);
    display.stale = true;
    display.draw();
  }
  await Promise.all(tiles);
}
