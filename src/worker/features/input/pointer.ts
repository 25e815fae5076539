import type { Point } from '../../../shared/events.js';
import type { Input } from '../../../shared/input.js';
import { dispatch } from '../../scene/events.js';
import type { Items } from '../../scene/look.js';
import { Matrix } from '../../scene/matrix.js';
import { DEFAULT_EXTRAS, Flag, Node } from '../../scene/node.js';
import { localMatrix, stageMatrix } from '../../scene/placement.js';
import { assignProps } from '../../scene/props.js';
import type { Scene } from '../../scene/scene.js';
import type { Hit } from './pick.js';
import { pick } from './pick.js';

const matrix = new Matrix();
const step = new Matrix();

const siblingExtras = { ...DEFAULT_EXTRAS };
const sibling = Object.assign(new Node(), { flags: Flag.OnStage, extras: siblingExtras });

/** The node, then its ancestors. */
const pathOf = (node?: Node | null): Node[] => (node ? [node, ...pathOf(node.parent)] : []);

const itemsOf = ({ node }: Hit): Items => node.look?.items as Items;

/** The batch's item, or else the node. */
const subjectOf = (hit: Hit): Node => (hit.index === undefined ? hit.node : itemsOf(hit).item(hit.index));

/** The hit as it bears on one of its node's ancestors, or on the node itself. */
const lift = (hit: Hit, node: Node): Hit => (node === hit.node ? hit : { node, index: undefined });

function isLive(hit: Hit | null): hit is Hit {
  if (!hit?.node.scene || hit.node.destroyed) return false;
  return hit.index === undefined || hit.index < itemsOf(hit).count;
}

/** One mouse, pen or finger: what it hovers over, presses and drags. */
export class Pointer {
  /** The latest that the page has sent. */
  input!: Input;
  private hovered: Hit | null = null;
  /** The path of `hovered` as it was when entered, since the tree may have changed since. */
  private entered: Node[] = [];
  /** It gets the pointer's events until the release. */
  private pressed: Hit | null = null;
  private grabbed: Hit | null = null;
  /** From the pointer to the position of `grabbed`. */
  private grip: Point = { x: 0, y: 0 };
  private dragging = false;
  /** Where the drag last put it. A listener that moves it elsewhere has the last word. */
  private placed: Point = this.grip;

  constructor(private readonly scene: Scene) {}

  get cursor(): string | null | undefined {
    const path = this.dragging ? pathOf(this.pressed?.node) : this.entered;
    return path.find((node) => node.extras.cursor)?.extras.cursor;
  }

  /** An input with no type only says where the pointer is. */
  handle(input: Input): void {
    const { type, fields, swiped } = input;
    const ends = type === 'pointerup' || type === 'pointercancel';
    // A cancelled pointer has no position.
    if (type !== 'pointercancel' || !this.input) this.input = input;
    if (swiped && !this.dragging && type !== 'pointercancel' && isLive(this.grabbed)) {
      this.dragging = true;
      this.raise('dragstart', this.grabbed);
    }
    this.drag();
    const hit = this.find();
    if (type !== 'wheel') this.hover(hit);

    if (type === 'pointerdown') this.release();
    const { pressed } = this;
    const isCaptured = isLive(pressed) && pressed.node.parent;
    if (type) this.raise(type, (isCaptured && pressed) || hit || { node: this.scene.root, index: undefined });
    if (type === 'pointerdown' && fields.button === 0 && isLive(hit)) this.press(hit);
    if (!ends) return;

    this.release();
    if (type === 'pointerup' && !swiped && isLive(pressed) && hit) {
      const shared = pathOf(pressed.node).find((node) => pathOf(hit.node).includes(node));
      if (shared) this.raise('click', lift(pressed, shared));
    }
    if (fields.pointerType === 'touch') this.hover(null);
  }

  /** The scene has changed under the pointer. */
  refresh(): void {
    this.hover(this.find());
  }

  /** Keeps what is dragged under the pointer, whichever of the two, or the camera, has moved. */
  drag(): void {
    const { grabbed, grip, placed } = this;
    if (!this.dragging || !isLive(grabbed)) return;
    const at = this.placeOf(grabbed);
    const x = at.x + grip.x;
    const y = at.y + grip.y;
    if ((placed.x === x && placed.y === y) || !Number.isFinite(x + y)) return;
    this.placed = { x, y };
    if (grabbed.index === undefined) assignProps(grabbed.node, this.placed);
    else itemsOf(grabbed).set({ x: [x], y: [y] }, grabbed.index);
    this.raise('drag', grabbed);
  }

  private press(hit: Hit): void {
    const node = pathOf(hit.node).find((each) => each.extras.draggable);
    this.pressed = hit;
    if (!node) return;
    this.grabbed = lift(hit, node);
    const at = this.placeOf(this.grabbed);
    const { x, y } = subjectOf(this.grabbed);
    this.placed = { x, y };
    this.grip = { x: x - at.x, y: y - at.y };
  }

  private release(): void {
    if (this.dragging) this.raise('dragend', this.grabbed);
    this.pressed = this.grabbed = null;
    this.dragging = false;
  }

  /** What is under the pointer: a sprite, else the root, or null if it is off the stage. */
  private find(): Hit | null {
    const { scene, input } = this;
    const { x, y } = input.fields;
    if (input.away || !(x >= 0 && y >= 0 && x < scene.width && y < scene.height)) return null;
    return pick(scene, x, y) ?? { node: scene.root, index: undefined };
  }

  private hover(hit: Hit | null): void {
    const { hovered, entered } = this;
    if (hit?.node === hovered?.node && hit?.index === hovered?.index) return;
    const path = pathOf(hit?.node);
    this.hovered = hit;
    this.entered = path;
    // The items of a batch are entered and left one by one.
    const cross = (type: string, nodes: Node[], others: Node[], end: Hit): void => {
      for (const node of nodes) {
        const at = lift(end, node);
        if (at.index !== undefined || !others.includes(node)) this.raise(type, at, false);
      }
    };
    this.raise('pointerout', hovered);
    if (hovered) cross('pointerleave', entered, path, hovered);
    this.raise('pointerover', hit);
    if (hit) cross('pointerenter', [...path].reverse(), entered, hit);
  }

  /** The pointer, in the space that the position of what was hit is given in. */
  private placeOf({ node, index }: Hit): Point {
    // A sibling at the origin has that space for its own, parallax included.
    sibling.home = this.scene;
    sibling.parent = index === undefined ? node.parent : node;
    siblingExtras.parallax = node.extras.parallax;
    stageMatrix(sibling, matrix);
    sibling.home = sibling.parent = null;
    return this.through(matrix);
  }

  private through(toStage: Matrix): Point {
    return toStage.invert().apply(this.input.fields.x, this.input.fields.y);
  }

  private raise(type: string, hit: Hit | null, bubbles = true): void {
    if (!hit || hit.node.destroyed) return;
    const { node, index } = hit;
    const world = this.through(stageMatrix(this.scene.root, matrix));
    stageMatrix(node, matrix);
    if (index !== undefined) matrix.multiply(matrix, localMatrix(subjectOf(hit), step));
    const local = this.through(matrix);
    const place = { localX: local.x, localY: local.y, worldX: world.x, worldY: world.y, index };
    dispatch(node, type, { ...this.input.fields, ...place }, bubbles);
  }
}
