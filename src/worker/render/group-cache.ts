import { Frame } from '../assets/frame.js';
import { Region, Texture } from '../assets/texture.js';
import type { Resource } from '../scene/group.js';
import { DrawList, Item, State } from './draw-list.js';
import { Pen, Space } from './pen.js';

/** A group larger than this, in device pixels, is cached at a lower resolution. */
const MAX_SIDE = 8192;
const MAX_PIXELS = 4096 * 4096;
const FAR = 2 ** 29;

/** The buffer of a cached group: a draw list of its own, in the group's axes at the screen's scale. */
export class GroupCache implements Resource {
  private readonly list = new DrawList();
  private readonly pen = new Pen(this.list);
  private readonly space = new Space();
  private readonly edges = { left: -FAR, top: -FAR, right: FAR, bottom: FAR, turned: null };
  private readonly frame = new Frame('', 1, 1);
  /** The scale that the screen showed the group at when it was composited, and how much of that was affordable. */
  private scaleX = 0;
  private scaleY = 0;
  private resolution = 1;
  private nearest = 0;
  /** The buffer's top-left corner, in buffer pixels from the group's origin. */
  private left = 0;
  private top = 0;

  /** Brings the buffer up to date through `drawContents`, then draws it as one item with `outer`. */
  draw<Subject>(
    outer: Pen,
    subject: Subject,
    changes: { all: boolean; some: boolean },
    drawContents: (pen: Pen, subject: Subject, everything: boolean) => void,
  ): void {
    const { a, b, c, d } = outer.space.matrix;
    const scaleX = Math.sqrt(a * a + b * b);
    const scaleY = Math.sqrt(c * c + d * d);
    if (!(scaleX * scaleY > 0 && scaleX * scaleY < Infinity)) {
      this.scaleX = 0;
      outer.skipTo(outer.cursor + 1);
      return;
    }
    const nearest = outer.space.state & State.Nearest;
    const rescaled = Math.abs(this.scaleX / scaleX - 1) + Math.abs(this.scaleY / scaleY - 1) > 1e-6;
    let everything = changes.all || rescaled || nearest !== this.nearest;
    if (everything || changes.some) {
      if (everything) this.resolution = 1;
      if (rescaled) {
        this.scaleX = scaleX;
        this.scaleY = scaleY;
      }
      this.nearest = nearest;
      // Only drawing tells where the contents lie. If that is not where the buffer is, move it and draw again.
      for (let attempt = 0; attempt < 4; attempt++) {
        this.begin();
        drawContents(this.pen, subject, everything);
        this.pen.finish();
        if (this.fit()) break;
        everything = true;
      }
      this.publish();
    }
    const unitX = 1 / (this.scaleX * this.resolution);
    const unitY = 1 / (this.scaleY * this.resolution);
    outer.frame(
      this.frame,
      this.left * unitX,
      this.top * unitY,
      this.list.width * unitX,
      this.list.height * unitY,
    );
  }

  release(): void {
    this.frame.region?.release();
    this.frame.region = null;
  }

  private begin(): void {
    const { pen, space, resolution } = this;
    space.matrix.set(this.scaleX * resolution, 0, 0, this.scaleY * resolution, -this.left, -this.top);
    space.state = this.nearest;
    space.clip = this.edges;
    pen.space = space;
    pen.cursor = 0;
  }

  /** Sizes the list to its items. Returns false if they must be drawn again to lie within it. */
  private fit(): boolean {
    const { list } = this;
    const { floats, words } = list;
    let left = FAR;
    let top = FAR;
    let right = -FAR;
    let bottom = -FAR;
    for (let at = 0; at < list.count * Item.Words; at += Item.Words) {
      if (words[at + Item.Region] === 0) continue;
      const clip = list.clips[words[at + Item.State] >>> State.ClipShift] ?? this.edges;
      const reachX = (Math.abs(floats[at + Item.A]) + Math.abs(floats[at + Item.C])) / 2;
      const reachY = (Math.abs(floats[at + Item.B]) + Math.abs(floats[at + Item.D])) / 2;
      const x = floats[at + Item.X] + (floats[at + Item.A] + floats[at + Item.C]) / 2;
      const y = floats[at + Item.Y] + (floats[at + Item.B] + floats[at + Item.D]) / 2;
      left = Math.min(left, Math.max(clip.left, Math.floor(x - reachX + 0.01)));
      top = Math.min(top, Math.max(clip.top, Math.floor(y - reachY + 0.01)));
      right = Math.max(right, Math.min(clip.right, Math.ceil(x + reachX - 0.01)));
      bottom = Math.max(bottom, Math.min(clip.bottom, Math.ceil(y + reachY - 0.01)));
    }
    if (right <= left || bottom <= top) {
      list.width = list.height = 1;
      return true;
    }
    const width = right - left;
    const height = bottom - top;
    const affordable = Math.min(MAX_SIDE / Math.max(width, height), Math.sqrt(MAX_PIXELS / (width * height)));
    const shrink = affordable < 1 ? affordable * 0.99 : 1;
    this.resolution *= shrink;
    this.left = Math.floor((this.left + left) * shrink);
    this.top = Math.floor((this.top + top) * shrink);
    list.width = Math.ceil(width * shrink);
    list.height = Math.ceil(height * shrink);
    return left === 0 && top === 0 && shrink === 1;
  }

  private publish(): void {
    const { frame, list } = this;
    const old = frame.region;
    if (old?.width !== list.width || old.height !== list.height) {
      frame.region = new Region(old?.texture ?? new Texture(list, true));
      old?.release();
    }
    (frame.region as Region).texture.version++;
  }
}
