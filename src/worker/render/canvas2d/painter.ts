import { cssColor } from '../../../shared/color.js';
import { drawPart } from '../../assets/scratch-canvas.js';
import { type Bitmap, type Region, RenderTarget, regions } from '../../assets/texture.js';
import { Blend, type Clip, type DrawList, type Entry, EntryKind, Item, State } from '../draw-list.js';
import type { EntryHandler } from '../entry-handlers.js';
import { EntryHandlers } from '../entry-handlers.js';
import { cutout, WHITE } from './cutouts.js';
import type { EntryPainter } from './entry-painter.js';
import { fillWithCutout, traceQuad } from './hard-edges.js';
import { LayerCanvases } from './layer-canvases.js';
import { paintShape } from './shapes.js';

/** By `Blend`. */
const OPERATIONS = ['source-over', 'lighter', 'multiply', 'screen'] as const;
/** A quad that leans by less than this many pixels is upright. */
const LEAN = 0.001;
/** An edge moves to the first pixel whose centre is past it. The excess keeps rounding from breaking ties. */
const SNAP = 0.501;
/** Without a GPU, Chromium samples an upright image only to a 16th of a texel. This unseen skew makes it exact. */
const HAIR = 1e-9;

/** One of several paintings of the same items, each for other pixels. */
export interface Pass {
  readonly cover: number;
  skips(at: number): boolean;
}

/** The handler of masks, which alone make rounded clips. */
export interface RoundedClips extends EntryHandler {
  /** Paints the items from a word on that share a rounded clip, and gives the word after them. */
  paintRun(
    painter: Painter,
    context: OffscreenCanvasRenderingContext2D,
    list: DrawList,
    start: number,
  ): number;
}

/** These serve every stage of the worker. */
export const layerCanvases = new LayerCanvases(
  (list) => handlers.prepare(list),
  (context, list) => new Painter(context).paint(list),
);
export const handlers = new EntryHandlers<EntryHandler>(({ canvas2d }) => canvas2d?.(layerCanvases));

/** Paints draw lists on one 2D context, changing only the state that differs from the last item's. */
export class Painter {
  readonly #context: OffscreenCanvasRenderingContext2D;
  /** Stands for the context's transform: 0 for none, NaN for one that is not worth comparing. */
  #pose = 0;

  constructor(context: OffscreenCanvasRenderingContext2D) {
    this.#context = context;
  }

  /** For a list whose entries have been prepared. */
  paint(list: DrawList): void {
    const context = this.#context;
    const { width, height, background } = list;
    if (background >>> 24 < 255) context.clearRect(0, 0, width, height);
    if (background) {
      context.fillStyle = cssColor(background ^ 0xff000000);
      context.fillRect(0, 0, width, height);
    }
    context.save();
    this.paintItems(list, 0, list.count * Item.Words);
    context.restore();
    list.markDrawn();
  }

  /** Paints the items from one word up to another, on a context in its default state. A `pass` has set their clip. */
  paintItems(list: DrawList, start: number, end: number, pass?: Pass): void {
    const context = this.#context;
    const { words } = list;
    const cover = pass?.cover ?? 1;
    this.#pose = pass ? NaN : 0;
    let state: number = Blend.Normal;
    let alpha = 255;
    for (let at = start; at < end; at += Item.Words) {
      const region = regions[words[at + Item.Region]];
      if (!region || pass?.skips(at)) continue;
      const color = words[at + Item.Color];
      const next = words[at + Item.State];
      if (!pass && (state ^ next) >> State.ClipShift) {
        const isRounded = this.#clip(list.clips[next >> State.ClipShift]);
        state = next & (-1 << State.ClipShift);
        alpha = 255;
        if (isRounded) {
          at = (handlers.of(EntryKind.Masked) as RoundedClips).paintRun(this, context, list, at) - Item.Words;
          continue;
        }
      }
      if ((state ^ next) & State.BlendMask)
        context.globalCompositeOperation = OPERATIONS[next & State.BlendMask];
      if ((state ^ next) & State.Nearest) context.imageSmoothingEnabled = !(next & State.Nearest);
      state = next;
      const isShape = (state & State.KindMask) === EntryKind.Shape;
      const opacity = (isShape ? 255 : color >>> 24) * cover;
      if (alpha !== opacity) {
        alpha = opacity;
        context.globalAlpha = alpha / 255;
      }
      if (isShape) {
        this.#pose = NaN;
        paintShape(context, list, at);
      } else if ((state & State.KindMask) === EntryKind.Mesh) {
        this.#pose = NaN;
        const image = cutout(region, region.texture.source as Bitmap, color & WHITE);
        const entry = list.entries.get(at / Item.Words) as Entry;
        (handlers.of(EntryKind.Mesh) as EntryPainter).paint(context, entry, image);
      } else this.#drawQuad(list, at, region, color & WHITE);
    }
  }

  /** The only way out of a clip is `restore`, which resets all other state too. Returns whether it has roundings left. */
  #clip(clip: Clip | undefined): boolean {
    const context = this.#context;
    context.restore();
    context.save();
    this.#pose = 0;
    if (!clip) return false;
    this.#clipTo(
      clip.left,
      clip.top,
      Math.max(clip.right - clip.left, 0),
      Math.max(clip.bottom - clip.top, 0),
    );
    let isRounded = false;
    for (let turned = clip.turned; turned; turned = turned.parent) {
      this.#transform(NaN, turned.a, turned.b, turned.c, turned.d, turned.x, turned.y);
      if (turned.rounding) isRounded = true;
      else this.#clipTo(0, 0, 1, 1);
    }
    return isRounded;
  }

  #clipTo(x: number, y: number, width: number, height: number): void {
    this.#context.beginPath();
    this.#context.rect(x, y, width, height);
    this.#context.clip();
  }

  #drawQuad(list: DrawList, at: number, region: Region, tint: number): void {
    const context = this.#context;
    const { floats, words } = list;
    const { width, height } = region;
    const { source } = region.texture;
    const image = source instanceof RenderTarget ? layerCanvases.imageOf(region.texture) : source;
    const a = floats[at + Item.A];
    const b = floats[at + Item.B];
    const c = floats[at + Item.C];
    const d = floats[at + Item.D];
    const x = floats[at + Item.X];
    const y = floats[at + Item.Y];
    if (a === width && d === height && !b && !c && x === (x | 0) && y === (y | 0) && tint === WHITE) {
      this.#transform(0, 1, 0, 0, 1, 0, 0);
      if (image instanceof ImageData)
        drawPart(context, cutout(region, image, tint), 1, 1, width, height, x, y, width, height);
      else drawPart(context, image, region.x, region.y, width, height, x, y, width, height);
      return;
    }
    const bitmap = cutout(region, image, tint);
    const sideways = Math.abs(a) + Math.abs(d) < LEAN;
    if (!sideways && Math.abs(b) + Math.abs(c) >= LEAN) {
      const abuts = words[at + Item.State] & State.Abuts;
      if (abuts) traceQuad(context, list, at);
      this.#transform(NaN, a / width, b / width, c / height, d / height, x, y);
      if (abuts) fillWithCutout(context, bitmap);
      else drawPart(context, bitmap, 1, 1, width, height, 0, 0, width, height);
      return;
    }
    // Browsers blur an edge that cuts through pixels, which leaves seams between tiles. So the edges move to
    // whole pixels and the source rectangle moves with them, into the cutout's border if need be.
    const u = sideways ? y : x;
    const v = sideways ? x : y;
    const uSpan = sideways ? b : a;
    const vSpan = sideways ? c : d;
    const uSign = Math.sign(uSpan);
    const vSign = Math.sign(vSpan);
    const left = Math.ceil(u - SNAP);
    const top = Math.ceil(v - SNAP);
    const columns = Math.ceil(u + uSpan - SNAP) - left;
    const rows = Math.ceil(v + vSpan - SNAP) - top;
    if (!columns || !rows) return;
    const pose = uSign + 3 * vSign;
    if (sideways) this.#transform(pose + 9, 0, uSign, vSign, 0, 0, 0);
    else this.#transform(pose, uSign, HAIR, 0, vSign, 0, 0);
    drawPart(
      context,
      bitmap,
      1 + ((left - u) * width) / uSpan,
      1 + ((top - v) * height) / vSpan,
      (columns * width) / uSpan,
      (rows * height) / vSpan,
      left * uSign,
      top * vSign,
      columns * uSign,
      rows * vSign,
    );
  }

  #transform(pose: number, a: number, b: number, c: number, d: number, x: number, y: number): void {
    if (pose !== this.#pose) this.#context.setTransform(a, b, c, d, x, y);
    this.#pose = pose;
  }
}
