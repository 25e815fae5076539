import { Bounds } from '../../scene/bounds.js';
import { viewMatrix } from '../../scene/geometry.js';
import { Matrix } from '../../scene/matrix.js';
import { Flag, type Node } from '../../scene/node.js';
import type { Scene, System } from '../../scene/scene.js';
import { Room } from './room.js';
import { type Settings, Spot, Verdict } from './spot.js';

/** With billboards in more of the stage's children than this, any change on the stage counts as theirs. */
const MOST_LAYERS = 8;

const view = new Matrix();
const stage = new Bounds();
const onStage = new Bounds();

/**
 * Decides, before each draw, which of a scene's billboards show. The others are concealed: since one that shows has no
 * fixed bounds, that is also what lets draws and picks pass over the parts of a labelled world that are out of view.
 */
export class Billboards implements System {
  readonly #scene: Scene;
  readonly #byNode = new Map<Node, Spot>();
  /** In the order in which they are given room. */
  #spots: Spot[] = [];
  #goneCount = 0;
  #serial = 0;
  #isStale = false;
  #hasNested = false;
  readonly #layers: (Node | null)[] = new Array(MOST_LAYERS).fill(null);
  #layerCount = 0;
  readonly #room = new Room();
  /** The extent of one that got room last time. */
  readonly #usual = new Bounds();

  constructor(scene: Scene) {
    this.#scene = scene;
  }

  /** The node's `billboard` has changed, or it has come on the stage or left it. */
  review(node: Node): void {
    const settings = node.scene ? (node.extras.billboard as Settings | null) : null;
    const spot = this.#byNode.get(node);
    this.#isStale = true;
    if (spot && settings) spot.settings = settings;
    else if (spot) this.#drop(spot);
    else if (settings) {
      const added = new Spot(node, settings, this.#serial++);
      // So that its first trace counts as a change of rank.
      added.rank = NaN;
      this.#byNode.set(node, added);
      this.#spots.push(added);
    }
  }

  beforeQuery(): void {
    this.beforeDraw();
  }

  beforeDraw(): void {
    if (this.#isStale || this.#mayHaveMoved()) this.#trace();
    else if (!(this.#scene.root.flags & Flag.Moved)) return;
    if (this.#spots.length === 0) return;
    this.#judge();
    const spots = this.#spots;
    if (this.#hasNested) spots.forEach(revealOuter);
    for (let i = 0; i < spots.length; i++) {
      const spot = spots[i];
      if (spot.isConcealed === (spot.verdict === Verdict.Shows)) spot.conceal(!spot.isConcealed);
    }
  }

  #drop(spot: Spot): void {
    if (spot.isConcealed) spot.conceal(false);
    spot.isGone = true;
    this.#byNode.delete(spot.node);
    // Also for a stage that is not being drawn, which must not keep them.
    if (++this.#goneCount > this.#byNode.size) this.#compact();
  }

  #compact(): void {
    this.#spots = this.#spots.filter((spot) => !spot.isGone);
    this.#goneCount = 0;
    this.#layers.fill(null);
  }

  #mayHaveMoved(): boolean {
    const { root } = this.#scene;
    if (!(root.flags & Flag.Inside)) return false;
    // An index takes in the changes of its children without a draw.
    if (this.#layerCount > MOST_LAYERS || root.group?.spatial) return true;
    for (let i = 0; i < this.#layerCount; i++) {
      if ((this.#layers[i] as Node).flags & Flag.Changes) return true;
    }
    return false;
  }

  #trace(): void {
    if (this.#goneCount > 0) this.#compact();
    const spots = this.#spots;
    const layers = this.#layers.fill(null);
    let isUnsorted = false;
    this.#isStale = this.#hasNested = false;
    this.#layerCount = 0;
    for (let i = 0; i < spots.length; i++) {
      const spot = spots[i];
      if (spot.trace(this.#byNode)) isUnsorted = true;
      if (spot.outer) this.#hasNested = true;
      if (this.#layerCount > MOST_LAYERS || layers.includes(spot.layer)) continue;
      if (this.#layerCount < MOST_LAYERS) layers[this.#layerCount] = spot.layer;
      this.#layerCount++;
    }
    if (isUnsorted) spots.sort(byTurn);
  }

  #judge(): void {
    const scene = this.#scene;
    const spots = this.#spots;
    const { zoom } = scene.camera.extras;
    const { a, b, c, d, x, y } = viewMatrix(scene, 1, view);
    stage.left = stage.top = 0;
    stage.right = scene.width;
    stage.bottom = scene.height;
    this.#room.clear(stage, this.#usual);
    let lastToTake: Spot | null = null;
    for (let i = 0; i < spots.length; i++) {
      const spot = spots[i];
      const { settings, extent } = spot;
      spot.verdict = Verdict.Hidden;
      if (!spot.isVisible || zoom < settings.minZoom || zoom > settings.maxZoom) continue;
      if (spot.outer?.verdict === Verdict.Hidden) continue;
      if (!spot.isMeasured) spot.measure();
      if (spot.followsCamera || spot.movesByItself) spot.follow(view);
      else if (!spot.isLocated) spot.locate();
      const across = a * spot.x + c * spot.y + x;
      const down = b * spot.x + d * spot.y + y;
      onStage.left = extent.left + across;
      onStage.top = extent.top + down;
      onStage.right = extent.right + across;
      onStage.bottom = extent.bottom + down;
      const isInside =
        onStage.right > stage.left &&
        onStage.left < stage.right &&
        onStage.bottom > stage.top &&
        onStage.top < stage.bottom;
      if (isInside && spot.competes && !spot.isClear && !extent.empty) {
        if (!this.#room.take(onStage, outermost(spot).serial)) continue;
        lastToTake = spot;
      }
      spot.verdict = isInside || spot.isEndless ? Verdict.Shows : Verdict.Outside;
    }
    if (lastToTake) this.#usual.copy(lastToTake.extent);
  }
}

/** The higher rank first. Each comes after the billboards that it is inside of, since its rank is never above theirs. */
function byTurn(a: Spot, b: Spot): number {
  if (a.rank !== b.rank) return a.rank > b.rank ? -1 : 1;
  return a.depth - b.depth || a.serial - b.serial;
}

const outermost = (spot: Spot): Spot => (spot.outer ? outermost(spot.outer) : spot);

function revealOuter({ verdict, outer }: Spot): void {
  if (verdict !== Verdict.Shows) return;
  for (let above = outer; above; above = above.outer) above.verdict = Verdict.Shows;
}
