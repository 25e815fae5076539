import { BaseLook } from '../../render/looks/base-look.js';
import { solidFrame } from '../../render/looks/shared-frames.js';
import type { Pen } from '../../render/pen.js';
import { Bounds } from '../../scene/bounds.js';
import { Box, boxOf } from '../../scene/geometry.js';
import { Matrix } from '../../scene/matrix.js';
import { Flag } from '../../scene/node.js';
import { flatColor } from './flat-color.js';
import type { MeshData } from './mesh-data.js';
import { MeshEntry } from './mesh-entry.js';
import { Corner, TRIANGLE_FLOATS } from './triangles.js';

const box = new Box();
const toDevice = new Matrix();

/** A mesh lies over the image's rectangle, so the anchor, the size and the flips do to it what they would to that. */
export class MeshLook extends BaseLook {
  overhang = 0;
  readonly #entry = new MeshEntry();
  /** Around the vertices. */
  readonly #extent = new Bounds();

  override update(): void {
    const { frame } = this.node;
    const { vertices } = this.#mesh;
    const extent = this.#extent.clear();
    for (let at = 0; at < vertices.length; at += 2) {
      extent.left = Math.min(extent.left, vertices[at]);
      extent.top = Math.min(extent.top, vertices[at + 1]);
      extent.right = Math.max(extent.right, vertices[at]);
      extent.bottom = Math.max(extent.bottom, vertices[at + 1]);
    }
    const { left, top, right, bottom } = extent;
    const width = frame?.width ?? Math.max(right, 1);
    const height = frame?.height ?? Math.max(bottom, 1);
    this.width = width;
    this.height = height;
    this.overhang = Math.max(0, -left / width, -top / height, right / width - 1, bottom / height - 1);
  }

  draw(pen: Pen): void {
    const { node, width, height } = this;
    const isFlat = !node.frame && !(node.flags & Flag.Loading) && node.extras.fill !== null;
    const frame = isFlat ? solidFrame() : node.frame;
    if (!frame?.region) return;
    if (isFlat) pen.tint = flatColor(node, pen.tint);
    const { vertices, uvs, indices } = this.#mesh;
    const { a, b, c, d, x, y } = toDevice.copy(pen.space.matrix).stretchOver(pen.box);
    const { triangles } = this.#entry;
    const { next } = triangles;
    triangles.begin(frame, pen.space.clip);
    for (let corner = 0, count = indices?.length ?? vertices.length / 2; corner < count; ) {
      for (let at = 0; at < TRIANGLE_FLOATS; at += Corner.Floats, corner++) {
        const pair = 2 * (indices ? indices[corner] : corner);
        const across = vertices[pair] / width;
        const down = vertices[pair + 1] / height;
        next[at + Corner.X] = a * across + c * down + x;
        next[at + Corner.Y] = b * across + d * down + y;
        next[at + Corner.U] = isFlat ? 0.5 : uvs ? uvs[pair] : across;
        next[at + Corner.V] = isFlat ? 0.5 : uvs ? uvs[pair + 1] : down;
      }
      triangles.add();
    }
    this.#entry.write(pen);
  }

  hit(x: number, y: number): number {
    const { hitArea, flipX, flipY } = this.node.extras;
    const { left, top, width, height } = boxOf(this.node, box);
    x = ((flipX ? left + width - x : x - left) * this.width) / width;
    y = ((flipY ? top + height - y : y - top) * this.height) / height;
    const extent = this.#extent;
    if (!(x >= extent.left && y >= extent.top && x < extent.right && y < extent.bottom)) return -1;
    return hitArea === 'bounds' || covers(this.#mesh, x, y) ? 0 : -1;
  }

  release(): void {
    this.#entry.release();
  }

  get #mesh(): MeshData {
    return this.node.extras.mesh as MeshData;
  }
}

function covers({ vertices, indices }: MeshData, x: number, y: number): boolean {
  const side = (from: number, to: number): number => {
    const start = 2 * (indices ? indices[from] : from);
    const end = 2 * (indices ? indices[to] : to);
    return (vertices[start] - x) * (vertices[end + 1] - y) - (vertices[end] - x) * (vertices[start + 1] - y);
  };
  for (let at = 0, count = indices?.length ?? vertices.length / 2; at < count; at += 3) {
    const first = side(at, at + 1);
    const second = side(at + 1, at + 2);
    const third = side(at + 2, at);
    const least = Math.min(first, second, third);
    const most = Math.max(first, second, third);
    // All three are 0 anywhere along a flat triangle's line.
    if (least >= 0 !== most <= 0) return true;
  }
  return false;
}
