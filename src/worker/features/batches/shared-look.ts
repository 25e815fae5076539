import { packColor } from '../../../shared/color.js';
import { Column } from '../../../shared/props.js';
import { warnOnce } from '../../../shared/warnings.js';
import type { Frame } from '../../assets/frame.js';
import { features } from '../../registry/registry.js';
import { DrawList } from '../../render/draw-list.js';
import { multiplyColors, WHITE } from '../../render/looks/tint.js';
import { scaleAcross, scaleDown } from '../../render/looks/view.js';
import { type DrawnLook, Pen, Space } from '../../render/pen.js';
import { Box, boxOf, computeTransform } from '../../scene/geometry.js';
import { type Look, type LookKind, Precedence } from '../../scene/look.js';
import { Matrix } from '../../scene/matrix.js';
import { Flag, Node } from '../../scene/node.js';

/** One frame of a look, over a rectangle of the look's own space. */
class Piece extends Box {
  frame!: Frame;
  tint = WHITE;
}

/** Notes what a look draws upright at `scale`, in place of drawing it. */
class Recorder extends Pen {
  readonly pieces: Piece[] = [];
  count = 0;
  scale = 1;

  override cover(frame: Frame, { left, top, width, height }: Box): void {
    const { a, d, x, y } = this.space.matrix;
    this.pieces[this.count] ??= new Piece();
    const piece = this.pieces[this.count++];
    piece.frame = frame;
    piece.tint = packColor(this.tint);
    piece.left = (a * left + x) / this.scale;
    piece.top = (d * top + y) / this.scale;
    piece.width = (a * width) / this.scale;
    piece.height = (d * height) / this.scale;
  }
}

const isText = (kind: LookKind | null): boolean =>
  kind?.precedence === Precedence.Text || kind?.precedence === Precedence.RichText;

const isShape = ({ precedence }: LookKind): boolean =>
  precedence === Precedence.Shape || precedence === Precedence.GradientShape;

const space = new Space();
const local = new Matrix();
const box = new Box();

/**
 * A batch's shape or text, as each of its items shows it. The renderer works out a rectangle or an ellipse for each
 * item. Anything else is painted once, for the largest item, since a look keeps a painting at only one scale.
 */
export class SharedLook implements Look {
  readonly kind = null;
  readonly #recorder = new Recorder(new DrawList());
  /** Stands in for one item at a time, with this as its look. */
  readonly #item = new Node();
  readonly #batch: Node;

  constructor(
    batch: Node,
    readonly look: DrawnLook,
  ) {
    this.#batch = batch;
    this.#item.look = this;
    const far = 2 ** 29;
    this.#recorder.space.clip = { left: -far, top: -far, right: far, bottom: far, turned: null };
  }

  get width(): number {
    return this.#batch.extras.width ?? this.look.width;
  }

  get height(): number {
    return this.#batch.extras.height ?? this.look.height;
  }

  get pivotX(): number {
    return this.look.pivotX ?? 0;
  }

  get pivotY(): number {
    return this.look.pivotY ?? 0;
  }

  /** Gives this look to an item that has no image. The result is valid until the next call. */
  dress({ block, row, flags }: Node): Node {
    const item = this.#item;
    for (let column = Column.X; column <= Column.AnchorY; column++)
      item.block[item.row + column] = block[row + column];
    item.flags = (flags & Flag.Hidden) | Flag.Complex;
    return item;
  }

  hit(x: number, y: number): number {
    const { left, top, width, height } = boxOf(this.#item, box);
    const across = x - left;
    const down = y - top;
    if (!(across >= 0 && down >= 0 && across < width && down < height)) return -1;
    // The look is the batch's: it measures from the batch's rectangle, and undoes a flip that has been undone already.
    const { flipX, flipY } = this.#batch.extras;
    boxOf(this.#batch, box);
    return (
      this.look.hit?.(
        box.left + (flipX ? width - across : across),
        box.top + (flipY ? height - down : down),
      ) ?? 0
    );
  }

  /** Before the items are drawn. `scale` is the largest of theirs, and `alpha` the least. */
  prepare(pen: Pen, scale: number, alpha: number): void {
    const recorder = this.#recorder;
    recorder.count = 0;
    recorder.scale = scale * Math.max(scaleAcross(pen), scaleDown(pen));
    if (!this.#isPainted || !(recorder.scale > 0)) return;
    recorder.space.matrix.set(recorder.scale, 0, 0, recorder.scale, 0, 0);
    recorder.space.alpha = pen.space.alpha * alpha;
    recorder.space.state = pen.space.state;
    recorder.tint = WHITE;
    recorder.box.width = this.width;
    recorder.box.height = this.height;
    this.look.draw(recorder);
  }

  drawItem(pen: Pen, plain: Node): void {
    if (!plain.visible || plain.alpha <= 0) return;
    const outer = pen.space;
    const item = this.dress(plain);
    space.matrix.multiply(outer.matrix, computeTransform(item, local));
    space.alpha = outer.alpha * Math.min(1, item.alpha);
    space.state = outer.state;
    space.clip = outer.clip;
    pen.space = space;
    pen.tint = plain.tint;
    boxOf(item, pen.box);
    if (this.#isPainted) this.#replay(pen);
    else this.look.draw(pen);
    pen.space = outer;
  }

  get #isPainted(): boolean {
    if (this.look.kind?.precedence !== Precedence.Shape) return true;
    const { shape } = this.#batch.extras;
    return shape !== null && shape !== 'rect' && shape !== 'ellipse';
  }

  #replay(pen: Pen): void {
    const { pieces, count, scale } = this.#recorder;
    const tint = pen.tint as number;
    // An anchor must not shift glyphs off their pixels.
    const snaps = isText(this.look.kind);
    const left = snaps ? Math.round(pen.box.left * scale) / scale : pen.box.left;
    const top = snaps ? Math.round(pen.box.top * scale) / scale : pen.box.top;
    for (let i = 0; i < count; i++) {
      const piece = pieces[i];
      box.left = left + piece.left;
      box.top = top + piece.top;
      box.width = piece.width;
      box.height = piece.height;
      pen.tint = multiplyColors(piece.tint, tint);
      pen.cover(piece.frame, box);
    }
  }
}

const IGNORED =
  'A batch ignores particles, tiled, nineSlice, line, drawn, mesh and tilemap, and text beside an image. Use sprites for those.';

/** The look that the batch's props ask for, which may be the `present` one. Warns of one that items cannot have. */
export function sharedLookOf(batch: Node, present: SharedLook | null): SharedLook | null {
  const { looks } = features;
  let kind: LookKind | undefined;
  for (let i = 0; i < looks.length && !kind; i++) {
    if (!looks[i].suits(batch)) continue;
    if (!batch.frame && (isText(looks[i]) || isShape(looks[i]))) kind = looks[i];
    else warnOnce(IGNORED);
  }
  if (kind === present?.look.kind) return present;
  present?.look.release?.();
  return kind ? new SharedLook(batch, new kind.Look(batch, kind) as DrawnLook) : null;
}
