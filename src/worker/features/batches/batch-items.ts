import { isList } from '../../../shared/batch.js';
import { type Color, packColor } from '../../../shared/color.js';
import { invalid } from '../../../shared/errors.js';
import { Column, PROPS, propOf } from '../../../shared/props.js';
import type { Frame } from '../../assets/frame.js';
import { frameOf } from '../../assets/frame.js';
import { features } from '../../registry/registry.js';
import type { Copies } from '../../render/draw-list.js';
import { DrawList, EntryKind } from '../../render/draw-list.js';
import type { DrawnLook, Pen } from '../../render/pen.js';
import type { StoredColumns } from '../../render/webgl2/column-buffer.js';
import { Bounds } from '../../scene/bounds.js';
import type { Items } from '../../scene/look.js';
import { repaint } from '../../scene/look.js';
import { Flag, Node } from '../../scene/node.js';
import { placeQuad } from '../../scene/placement.js';
import { setProp } from '../../scene/props.js';
import { ROW_MASK } from '../../scene/rows.js';
import { fixedStep } from '../interpolation/blended.js';
import { ColumnGlide } from './column-glide.js';
import type { CopiedItems } from './copies.js';
import { drawCopies } from './copies.js';
import { ItemSteps } from './item-steps.js';
import { type SharedLook, sharedLookOf } from './shared-look.js';

/** Stands in for one item at a time, so that whatever handles a node handles an item. */
const single = new Node();
/** These do so for a few at a time, which the pen draws far sooner than one by one. */
const run: Node[] = [];
const RUN = 64;
let lastVersion = 0;

/** The items of a batch, a column of numbers for each prop. A column stays one number long until items differ. */
export class BatchItems implements DrawnLook, Items, CopiedItems, StoredColumns {
  readonly kind = null;
  readonly items = this;
  readonly overhang = Infinity;
  count = 0;
  drawnCount = 0;
  onResize?: (count: number) => void;

  /** What each column gives to new items. */
  readonly #shared = PROPS.slice(0, Column.FirstExtra).map((prop) =>
    Number(prop.initial ?? (prop.index === Column.Image ? 0 : NaN)),
  );
  readonly #doubles = this.#shared.map((value) => Float64Array.of(value));
  /** A whole x, y or rotation that comes as float32 is kept so, which is how a GPU takes it, until it is read. */
  readonly #singles: Float32Array[] = [];
  /** A bit for each column whose numbers are in `singles` alone. */
  #inSingles = 0;
  /** 0 for a column of one number, all ones for a full one. */
  readonly masks = new Int32Array(Column.FirstExtra);
  readonly versions = this.#shared.map(() => 0);
  readonly copies: Copies = {
    kind: EntryKind.Copies,
    bounds: new Bounds(),
    templates: new DrawList(),
    items: this,
  };
  /** The first is the batch's own image, which items show unless they are given another. */
  readonly palette: (Frame | null)[] = [null];
  readonly #paletteIndices = new Map<Frame | null, number>();
  /** By column, for those that have glided. */
  readonly #glides: (ColumnGlide | undefined)[] = [];
  /** The batch's shape or text, which items show if they have no image. */
  #sharedLook: SharedLook | null = null;
  /** Made by the first fixed step that writes a column. */
  #steps: ItemSteps | undefined;
  readonly #node: Node;

  constructor(node: Node) {
    this.#node = node;
  }

  get width(): number {
    return this.#sharedLook?.width ?? 0;
  }

  get height(): number {
    return this.#sharedLook?.height ?? 0;
  }

  get outdated(): boolean {
    return this.#sharedLook?.look.outdated === true;
  }

  get columns(): Float64Array[] {
    if (this.#inSingles)
      for (let column = Column.X; column <= Column.Rotation; column++) this.#settle(column);
    return this.#doubles;
  }

  stored(column: Column): Float32Array | Float64Array {
    return this.#inSingles & (1 << column) ? this.#singles[column] : this.#doubles[column];
  }

  update(): void {
    this.#sharedLook = sharedLookOf(this.#node, this.#sharedLook);
    this.#sharedLook?.look.update?.();
  }

  release(): void {
    this.#sharedLook?.look.release?.();
  }

  resize(count: number): void {
    const scene = this.#node.scene;
    scene?.checkRoom(count - this.count);
    if (scene) scene.spriteCount += count - this.count;
    repaint(this.#node);
    this.columns.forEach((column, index) => {
      this.versions[index] = ++lastVersion;
      if (!this.masks[index]) return;
      if (count > column.length) {
        this.columns[index] = new Float64Array(Math.max(count, Math.ceil(column.length * 1.5)));
        this.columns[index].set(column);
      }
      this.columns[index].fill(this.#shared[index], this.count, count);
    });
    for (const glide of this.#glides) glide?.stop(count, this.count);
    this.count = count;
    this.drawnCount = Math.min(this.drawnCount, count);
    this.#steps?.resize(count);
    for (const system of this.#node.home?.systems ?? []) system.resized?.(this.#node);
    this.onResize?.(count);
  }

  redraw(column: Column): void {
    repaint(this.#node);
    this.versions[column] = ++lastVersion;
  }

  set(props: Record<string, unknown>, start: number): void {
    const node = this.#node;
    const { image } = props;
    features.requireProps(props);
    const frames = (Array.isArray(image) ? image : [image]).map((each) =>
      each && typeof each === 'object' ? frameOf(each) : each,
    );
    if (typeof image === 'string' && start > 0) invalid('image', 'a frame, for a part of a batch', image);
    repaint(node);
    for (const name in props) {
      const prop = propOf(name);
      const value = props[name];
      if (prop.index >= Column.FirstExtra) setProp(node, prop, value);
      else if (prop.index !== Column.Image) this.#write(prop.index, value, start);
      else if (isList(value) || start > 0) {
        const indices = frames.map((frame) => this.#paletteIndex(frame));
        this.#write(Column.Image, isList(value) ? indices : indices[0], start);
      } else {
        this.palette.length = 1;
        this.#paletteIndices.clear();
        this.#write(Column.Image, 0, 0);
        setProp(node, prop, value);
      }
    }
  }

  glide(props: Record<string, unknown>, ms: number, start: number): void {
    for (const name in props) {
      if (propOf(name).index > Column.Alpha)
        invalid('A prop to glide', 'x, y, rotation, a scale or alpha', name);
    }
    if (ms === 0) {
      this.set(props, start);
      return;
    }
    for (const name in props) {
      const column = propOf(name).index;
      const value = props[name] as number | Float64Array;
      this.#widen(column);
      this.#glides[column] ??= new ColumnGlide();
      this.#glides[column].start(value, start, isList(value) ? start + value.length : this.count, ms);
    }
    this.#node.wake();
  }

  advance(dt: number): boolean {
    let busy = false;
    for (let column = 0; column < this.#glides.length; column++) {
      const glide = this.#glides[column];
      if (!glide?.active) continue;
      this.#prepareWrite(column);
      glide.advance(this.#widen(column), this.#node.home?.reducedMotion ? Infinity : dt);
      busy ||= glide.active;
    }
    return busy;
  }

  item(index: number): Node {
    const item = this.#standIn(single, this.columns, index);
    return this.#sharedLook && !item.frame ? this.#sharedLook.dress(item) : item;
  }

  #standIn(item: Node, columns: Float64Array[], index: number): Node {
    const { masks } = this;
    const { block } = item;
    const row = item.row & ROW_MASK;
    for (let column = Column.X; column <= Column.AnchorY; column++)
      block[row + column] = columns[column][index & masks[column]];
    item.flags = columns[Column.Visible][index & masks[Column.Visible]] === 0 ? Flag.Hidden : 0;
    item.tint = columns[Column.Tint][index & masks[Column.Tint]] | 0;
    const image = columns[Column.Image][index & masks[Column.Image]] | 0;
    item.frame = image === 0 ? this.#node.frame : this.palette[image];
    return item;
  }

  draw(pen: Pen): void {
    this.drawnCount = this.count;
    if (this.#sharedLook) {
      this.#drawWithLook(pen, this.#sharedLook);
      return;
    }
    const { stamp } = pen;
    this.palette[0] = this.#node.frame;
    // The model's place and rotation go unread.
    if (this.#areCopies() && drawCopies(pen, this.#standIn(single, this.#doubles, 0), this)) return;
    const { columns, count } = this;
    pen.reserve(count);
    while (run.length < RUN) run.push(new Node());
    for (let first = 0; first < count; first += RUN) {
      const length = Math.min(RUN, count - first);
      for (let i = 0; i < length; i++) {
        const item = this.#standIn(run[i], columns, first + i);
        item.stamp = (stamp + first + i) & 0x3fffffff;
        placeQuad(item);
      }
      pen.quads(run, 0, length);
    }
  }

  #drawWithLook(pen: Pen, look: SharedLook): void {
    const { columns, masks, count } = this;
    const { stamp, box, space } = pen;
    // The pen is mirrored about the batch's rectangle, which here is an item's. A batch flips about its origin.
    const shiftX = this.#node.extras.flipX ? 2 * box.left + box.width : 0;
    const shiftY = this.#node.extras.flipY ? 2 * box.top + box.height : 0;
    space.matrix.x += space.matrix.a * shiftX + space.matrix.c * shiftY;
    space.matrix.y += space.matrix.b * shiftX + space.matrix.d * shiftY;

    let scale = 0;
    let alpha = 1;
    for (let i = 0; i < count; i++) {
      for (let column = Column.ScaleX; column <= Column.ScaleY; column++)
        scale = Math.max(scale, Math.abs(columns[column][i & masks[column]]));
      alpha = Math.min(alpha, columns[Column.Alpha][i & masks[Column.Alpha]]);
    }
    look.prepare(pen, scale, alpha);
    for (let i = 0; i < count; i++) {
      const item = this.#standIn(single, columns, i);
      pen.stamp = (stamp + i) & 0x3fffffff;
      if (item.frame) {
        pen.reserve(1);
        pen.sprite(item);
      } else look.drawItem(pen, item);
    }
  }

  #areCopies(): boolean {
    for (let column = Column.ScaleX; column < Column.FirstExtra; column++)
      if (this.masks[column] && column !== Column.Image) return false;
    return this.count > this.palette.length;
  }

  #paletteIndex(frame: Frame | null): number {
    const index = this.#paletteIndices.get(frame) ?? this.palette.push(frame) - 1;
    this.#paletteIndices.set(frame, index);
    return index;
  }

  #prepareWrite(column: Column): void {
    this.redraw(column);
    if (!fixedStep.blended) return;
    this.#steps ??= new ItemSteps(this.#node, this);
    this.#steps.save(column, fixedStep.blended);
  }

  #write(column: Column, value: unknown, start: number): void {
    this.#prepareWrite(column);
    this.#glides[column]?.stop(start, isList(value) ? start + value.length : this.count);
    if (value instanceof Float32Array && column <= Column.Rotation && value.length === this.count) {
      if (this.#singles[column]?.length === value.length) this.#singles[column].set(value);
      else this.#singles[column] = new Float32Array(value);
      this.#inSingles |= 1 << column;
      this.masks[column] = -1;
      return;
    }
    if (isList(value)) {
      this.#widen(column).set(value as Float64Array, start);
      return;
    }
    const number = column === Column.Tint ? packColor(value as Color) : Number(value ?? NaN);
    if (start > 0) this.#widen(column).fill(number, start);
    else {
      this.#shared[column] = number;
      this.#settle(column).fill(number);
    }
  }

  #widen(column: Column): Float64Array {
    if (!this.masks[column]) {
      this.masks[column] = -1;
      this.#doubles[column] = new Float64Array(this.count).fill(this.#shared[column]);
    }
    return this.#settle(column);
  }

  /** A column's doubles, brought up to date. */
  #settle(column: Column): Float64Array {
    const doubles = this.#doubles;
    const singles = this.#singles;
    if (this.#inSingles & (1 << column)) {
      this.#inSingles ^= 1 << column;
      if (doubles[column].length < this.count) doubles[column] = new Float64Array(singles[column]);
      else doubles[column].set(singles[column]);
    }
    return doubles[column];
  }
}

/** Makes a new node a batch, as yet of no items. */
export function giveItems(node: Node): BatchItems {
  node.look = new BatchItems(node);
  node.makeComplex();
  return itemsOf(node);
}

export function itemsOf(node: Node): BatchItems {
  return node.look as BatchItems;
}
