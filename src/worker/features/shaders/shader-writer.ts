import { Frame } from '../../assets/frame.js';
import { Region, RenderTarget, Texture } from '../../assets/texture.js';
import { EntryKind } from '../../render/draw-list.js';
import { LayerBuffer } from '../../render/layers/layer-buffer.js';
import type { DrawContents } from '../../render/layers/layer-kind.js';
import { Raster } from '../../render/looks/raster.js';
import type { Pen } from '../../render/pen.js';
import { Bounds } from '../../scene/bounds.js';
import { Box, boxOf } from '../../scene/geometry.js';
import type { Node } from '../../scene/node.js';
import { boundsOfSubtree } from '../../scene/placement.js';
import type { Scene } from '../../scene/scene.js';
import type { Shaded } from './shaded.js';
import { type KeptShader, shaderOf } from './shader.js';
import { clockOf } from './shader-clock.js';

const box = new Box();
let clear: Frame | undefined;

/** One transparent texel. */
function clearFrame(): Frame {
  if (!clear) {
    clear = new Frame('', 1, 1);
    clear.region = new Region(new Texture(new ImageData(1, 1)));
  }
  return clear;
}

/** Shows a node's buffer through its shader. A change of time or uniforms leaves the buffer as it is. */
export class ShaderWriter extends LayerBuffer {
  #node: Node | undefined;
  /** Its program has arrived since it was last drawn. */
  #compiled = false;
  #waiting = false;
  readonly #target = new RenderTarget();
  readonly #output = new Raster();
  readonly #shaded: Shaded = {
    kind: EntryKind.Shaded,
    bounds: new Bounds(),
    inputs: [this.entry],
    texture: new Texture(this.#target, true),
    shader: { source: undefined, uniforms: {} },
    time: 0,
    area: new Float32Array(4),
    edges: new Float32Array(4),
    size: new Float32Array(2),
    wait: (compiled) => {
      if (this.#waiting) return;
      this.#waiting = true;
      const node = this.#node as Node;
      const redraw = (): void => {
        this.#waiting = false;
        this.#compiled = true;
        node.touch();
      };
      node.home?.host.holdFlush?.(compiled.then(redraw));
    },
    refuse: (error) => {
      const clock = clockOf(this.#node?.home as Scene);
      clock.running.delete(this.#node as Node);
      clock.raiseOnce(error);
    },
  };

  #drawContents: DrawContents | undefined;

  /** The buffer takes in the node's rectangle, where a shader may draw although nothing else does. */
  readonly #drawOverRectangle: DrawContents = (pen, node, everything) => {
    this.#drawContents?.(pen, node, everything);
    pen.cover(clearFrame(), boxOf(node, box));
  };

  override draw(outer: Pen, node: Node, flags: number, drawContents: DrawContents): void {
    this.#drawContents = drawContents;
    super.draw(outer, node, flags, this.#drawOverRectangle);
  }

  isStale(node: Node): boolean {
    return this.#compiled || shaderOf(node) !== this.#shaded.shader || timeOf(node) !== this.#shaded.time;
  }

  override release(): void {
    super.release();
    this.#output.release();
    if (this.#node) clockOf(this.#node.home as Scene).running.delete(this.#node);
  }

  protected override present(outer: Pen, node: Node, isNew: boolean): void {
    this.#node = node;
    if (isNew || !this.#output.live || this.isStale(node)) this.#renew(node);
    this.place(outer, this.#output.frames[0], this.#shaded);
  }

  #renew(node: Node): void {
    const shaded = this.#shaded;
    const shader = shaderOf(node) as KeptShader;
    if (shader.source !== shaded.shader.source) {
      const { running } = clockOf(node.home as Scene);
      if (/\btime\b/.test(shader.source as string)) running.add(node);
      else running.delete(node);
    }
    this.#compiled = false;
    shaded.shader = shader;
    shaded.time = timeOf(node);
    this.#measure(node);
    const { width, height } = this.entry.list;
    if (!this.#output.live || width !== this.#target.width || height !== this.#target.height)
      this.#output.retarget(shaded.texture, width, height);
    shaded.texture.version++;
  }

  /** `uv` spans the node's rectangle, or else all that the buffer holds. */
  #measure(node: Node): void {
    const { area, edges, size } = this.#shaded;
    const { a, d, x, y } = this.matrix;
    const { left, top, width, height } = boxOf(node, box);
    const hasSize = width * height > 0;
    area[0] = hasSize ? left * a + x : 0;
    area[1] = hasSize ? top * d + y : 0;
    area[2] = hasSize ? width * a : this.entry.list.width;
    area[3] = hasSize ? height * d : this.entry.list.height;
    const bounds = boundsOfSubtree(node);
    const { endless } = bounds;
    edges[0] = endless ? 0 : bounds.left * a + x;
    edges[1] = endless ? 0 : bounds.top * d + y;
    edges[2] = endless ? this.entry.list.width : bounds.right * a + x;
    edges[3] = endless ? this.entry.list.height : bounds.bottom * d + y;
    size[0] = area[2] / a;
    size[1] = area[3] / d;
  }
}

function timeOf(node: Node): number {
  return (clockOf(node.home as Scene).times.get(node)?.ms ?? 0) / 1000;
}
