import { Column } from '../../../shared/props.js';
import type { Display } from '../../host/display.js';
import { compose } from '../../render/compose.js';
import { State } from '../../render/draw-list.js';
import { Space } from '../../render/pen.js';
import { Matrix } from '../../scene/matrix.js';
import { Flag, type Node } from '../../scene/node.js';
import { localMatrix } from '../../scene/placement.js';
import type { Scene } from '../../scene/scene.js';
import { withChangesQueued } from '../../scene/tree.js';

/** Tiles are of the canvas's size, since resizing that may wait for the page. Only a tiny one grows to this. */
const SMALLEST_TILE = 32;

export interface Tile {
  readonly pixels: ImageData;
  readonly x: number;
  readonly y: number;
}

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

/** A node's own transform is undone, which a scale of 0 cannot be. Returns how to give it its scale back. */
function unflatten(node: Node): () => void {
  const { block, row } = node;
  const scales = [block[row + Column.ScaleX], block[row + Column.ScaleY]];
  const write = ([x, y]: number[]): void => {
    node.touch();
    block[row + Column.ScaleX] = x;
    block[row + Column.ScaleY] = y;
  };
  write([1, 1]);
  return () => write(scales);
}

/** A change of scale that comes of exporting is no zoom, in which looks would cut corners. */
function settle({ systems }: Scene): void {
  for (const system of systems) system.stopped?.();
}

/**
 * Draws with the stage's own list and renderer, which have every texture and shader already. The stage's picture is
 * drawn again in the same task, so the screen never shows a tile.
 */
export function drawInTiles(
  display: Display,
  scene: Scene,
  { node, width, height, matrix }: Subject,
): Promise<Tile[]> {
  const { list, pen, renderer } = display;
  const before = { width: list.width, height: list.height, background: list.background };
  const stageSpace = pen.space;
  const space = new Space();
  const top = node ?? scene.root;
  const restoreScale = node && unflatten(node);
  const placing = node ? new Matrix().multiply(matrix, localMatrix(node, new Matrix()).invert()) : matrix;
  space.state = inheritsNearest(top) ? State.Nearest : 0;
  space.clip.right = list.width = Math.max(list.width, SMALLEST_TILE);
  space.clip.bottom = list.height = Math.max(list.height, SMALLEST_TILE);
  if (node) list.background = 0;
  pen.space = space;
  const tiles: Promise<Tile>[] = [];
  try {
    for (let y = 0; y < height; y += list.height) {
      for (let x = 0; x < width; x += list.width) {
        space.matrix.copy(placing);
        space.matrix.x -= x;
        space.matrix.y -= y;
        settle(scene);
        top.touch(Flag.Restacked);
        withChangesQueued(() => compose(pen, scene, top));
        pen.finish();
        renderer.draw(list);
        tiles.push(Promise.resolve(renderer.snapshot(list)).then((pixels) => ({ pixels, x, y })));
      }
    }
  } finally {
    restoreScale?.();
    pen.space = stageSpace;
    Object.assign(list, before);
    settle(scene);
    scene.root.touch(Flag.Restacked);
    display.stale = true;
    display.draw();
  }
  return Promise.all(tiles);
}
