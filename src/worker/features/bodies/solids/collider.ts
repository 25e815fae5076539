import type { ContactTile, Solid } from '../../../../shared/bodies.js';
import { Box, boxOf } from '../../../scene/geometry.js';
import { Matrix } from '../../../scene/matrix.js';
import type { Node } from '../../../scene/node.js';
import { localMatrix, toWorld } from '../../../scene/placement.js';
import type { Section } from '../../maps/model/section.js';
import type { BodyState } from '../body.js';
import type { Party, Polygon } from '../obstacle.js';
import { isSame, type Space } from '../space.js';
import { HAIR, type Sweep } from '../sweep.js';
import { polygonOf, UNIT_ELLIPSE, UNIT_SQUARE } from './polygons.js';
import { layersNamed } from './settings.js';
import { SolidLayer } from './solid-layer.js';
import { TileShapes } from './tile-shapes.js';

const PLAIN: Solid = {};
const found = new Matrix();
const foundInWorld = new Matrix();
const foundFit = new Matrix();
const earlier = new Matrix();
const box = new Box();
let lastSerial = 0;

/** A solid node as bodies meet it: where it is, where it was, and its convex pieces. */
export class Collider {
  readonly serial = ++lastSerial;
  /** Its place among the scene's solid sprites, or its solid maps. */
  index = -1;
  /** It has left the stage, or stopped being solid. */
  isGone = false;
  /** Since the bodies last had their turns. */
  hasMoved = false;
  /** From the node's space to the world's, now and at those turns. */
  readonly world = new Matrix();
  readonly worldBefore = new Matrix();
  /** From the unit square, or the map's space, to the node's. */
  readonly fit = new Matrix();
  readonly section: Section | null;
  readonly #solid: Solid;
  readonly #layers: SolidLayer[] = [];
  #polygon: Polygon = UNIT_SQUARE;
  #parent: Node | null = null;
  /** From the node's space to its parent's, now and at those turns. */
  readonly #local = new Matrix();
  readonly #localBefore = new Matrix();
  /** From the node's space, and from where `fit` starts, to the space that it was last brought into. */
  readonly #placed = new Matrix();
  readonly #placedFit = new Matrix();
  #space: Space | null = null;
  #spaceVersion = 0;

  constructor(readonly node: Node) {
    const { solid, tilemap } = node.extras;
    this.section = tilemap as Section | null;
    this.#solid = solid === true ? PLAIN : (solid as Solid);
    if (this.#solid.slope) this.#polygon = polygonOf(this.#solid.slope);
    this.readMap();
    this.refresh();
    this.settle();
  }

  /** Works out its layers afresh. */
  readMap(): void {
    const { section } = this;
    if (!section) return;
    const named = this.#solid.layers && [...new Set(this.#solid.layers)];
    this.#layers.length = 0;
    for (const layer of named?.flatMap((name) => layersNamed(name, section)) ?? section.cellLayers) {
      const known = this.#layers.find((each) => each.layer.grid === layer.grid)?.shapes;
      this.#layers.push(new SolidLayer(layer, known ?? new TileShapes(section.map, layer.grid, this.#solid)));
    }
    this.#space = null;
  }

  /** Looks where the node is, and returns whether anything is new. */
  refresh(): boolean {
    const { node, section } = this;
    const { extras } = node;
    toWorld(node, foundInWorld.copy(localMatrix(node, found)));
    const { left, top, width, height } = boxOf(node, box);
    const { flipX, flipY } = extras;
    foundFit.a = (section ? width / section.map.width || 1 : width) * (flipX ? -1 : 1);
    foundFit.d = (section ? height / section.map.height || 1 : height) * (flipY ? -1 : 1);
    foundFit.x = flipX ? left + width : left;
    foundFit.y = flipY ? top + height : top;
    const isRound = extras.shape === 'ellipse' && extras.hitArea !== 'bounds';
    const polygon = this.#solid.slope ? this.#polygon : isRound ? UNIT_ELLIPSE : UNIT_SQUARE;
    const isStill =
      node.parent === this.#parent && isSame(found, this.#local) && isSame(foundInWorld, this.world);
    if (isStill && isSame(foundFit, this.fit) && polygon === this.#polygon) return false;
    this.#local.copy(found);
    this.world.copy(foundInWorld);
    this.fit.copy(foundFit);
    this.#polygon = polygon;
    this.#space = null;
    if (node.parent !== this.#parent) {
      this.#parent = node.parent;
      this.#localBefore.copy(found);
      this.worldBefore.copy(foundInWorld);
    }
    return true;
  }

  /** The bodies have seen where it is now. */
  settle(): void {
    this.#localBefore.copy(this.#local);
    this.worldBefore.copy(this.world);
    this.hasMoved = false;
  }

  /** Puts in the sweep's path how far it has moved where the body is. Returns false if it has not, or has jumped. */
  findShift(body: BodyState, sweep: Sweep): boolean {
    const space = body.space as Space;
    if (!(this.hasMoved || space.hasMoved) || space.node === this.node) return false;
    this.#bringInto(space);
    if (space.node === this.#parent) earlier.copy(this.#localBefore);
    else earlier.multiply(earlier.copy(space.toWorldBefore).invert(), this.worldBefore);
    const now = this.#placed;
    const { a, b, c, d, x, y } = earlier;
    sweep.dx = now.x - x;
    sweep.dy = now.y - y;
    // A sprite that turns to face the other way does not swing its rider round.
    const isMirrored = !((a * d - b * c) * (now.a * now.d - now.b * now.c) > 0);
    if (!isMirrored && (a !== now.a || b !== now.b || c !== now.c || d !== now.d)) {
      const footX = body.x + (body.left + body.right) / 2;
      const footY = body.y + (body.gravity < 0 ? body.top : body.bottom);
      const shift = earlier.multiply(now, earlier.invert());
      sweep.dx = shift.a * footX + shift.c * footY + shift.x - footX;
      sweep.dy = shift.b * footX + shift.d * footY + shift.y - footY;
      // Ground that tilts would dig into a corner of its rider, so that is lifted clear, and then settles.
      const lift = body.ground === this ? 2 * Math.abs(shift.b) * (body.right - body.left) : 0;
      sweep.dy -= Math.sign(body.gravity) * lift;
      body.hover += lift;
    }
    return Math.abs(sweep.dx) + Math.abs(sweep.dy) > HAIR && !this.#hasJumped(space, sweep);
  }

  /** Tests each of its pieces that may be on the sweep's path. */
  search(sweep: Sweep, space: Space): void {
    this.#bringInto(space);
    const { obstacle } = sweep;
    const { party } = obstacle;
    party.collider = this;
    if (this.section) {
      for (let i = 0; i < this.#layers.length; i++) this.#layers[i].search(sweep);
      return;
    }
    const { a, b, c, d } = this.#placedFit;
    if (!(Math.abs(a * d - b * c) > 0)) return;
    party.layer = null;
    party.column = party.row = 0;
    obstacle.isOneWay = this.#solid.oneWay === true;
    obstacle.place(this.#polygon, this.#placedFit);
    sweep.test();
  }

  tileOf({ layer, column, row, cell }: Party): ContactTile | null {
    const tile = layer && this.section?.map.tileOf(cell);
    if (!tile) return null;
    return { layer: layer.name, column, row, id: tile.id, type: tile.type, properties: tile.properties };
  }

  /** Half the stage in one tick is a wrap-around or a respawn, as it is between fixed steps. */
  #hasJumped({ toWorld: { a, b, c, d } }: Space, { dx, dy }: Sweep): boolean {
    const scene = this.node.home;
    return (
      scene !== null &&
      (Math.abs(a * dx + c * dy) > scene.width / 2 || Math.abs(b * dx + d * dy) > scene.height / 2)
    );
  }

  #bringInto(space: Space): void {
    if (space === this.#space && space.version === this.#spaceVersion) return;
    this.#space = space;
    this.#spaceVersion = space.version;
    // The usual cases are exact.
    if (space.node === this.#parent) this.#placed.copy(this.#local);
    else if (space.node === this.node) this.#placed.set(1, 0, 0, 1, 0, 0);
    else this.#placed.multiply(space.fromWorld, this.world);
    this.#placedFit.multiply(this.#placed, this.fit);
    for (let i = 0; i < this.#layers.length; i++) this.#layers[i].place(this.#placedFit);
  }
}
