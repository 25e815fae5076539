import { isGradient, packColor } from '../../../shared/color.js';
import { layerOf } from '../../render/compose.js';
import type { DrawContents, LayerKind, LayerWriter } from '../../render/layers/layer-kind.js';
import { showsLayers } from '../../render/looks/view.js';
import type { Pen } from '../../render/pen.js';
import { Bounds, EVERYWHERE } from '../../scene/bounds.js';
import { lookOf, Precedence } from '../../scene/look.js';
import { Matrix } from '../../scene/matrix.js';
import { Flag, type Node } from '../../scene/node.js';
import { boundsOfSubtree } from '../../scene/placement.js';
import type { Scene } from '../../scene/scene.js';
import { checkChainLength, ringError } from './chains.js';
import { MaskedBuffer } from './masked-buffer.js';
import { isBox, RoundedClip } from './rounded-clip.js';
import type { SourceBuffer } from './source-buffer.js';
import { Presence, type SpriteMask } from './sprite-mask.js';
import { type MaskWatch, Use, watchOf } from './watch.js';

const step = new Matrix();
const area = new Bounds();
const extent = new Bounds();
/** How many masks are being drawn, each for the one before. */
let chainLength = 0;

/** Draws a node with its descendants through another sprite. */
export class SpriteMaskWriter implements LayerWriter {
  inner: LayerWriter | null = null;
  readonly #clip = new RoundedClip();
  #buffer: MaskedBuffer | undefined;
  #wasBuffered: boolean | undefined;
  /** That of the source's buffer when the matte was drawn. */
  #sourceVersion = 0;
  #dependence = 0;
  #use: Use | undefined;
  #watch: MaskWatch | undefined;

  constructor(readonly kind: LayerKind) {}

  isStale(): boolean {
    return this.#use?.changed ?? true;
  }

  draw(pen: Pen, node: Node, flags: number, drawContents: DrawContents): void {
    if (!this.#use) {
      this.#use = new Use(node, node.extras.mask as SpriteMask);
      this.#watch = watchOf(node.home as Scene);
      this.#watch.add(this.#use);
    }
    const use = this.#use;
    const { source, invert } = use.mask;
    const hidesNothing = use.presence === Presence.Absent || (use.presence === Presence.Hidden && invert);
    const isClip = use.presence === Presence.Shown && !invert && isSolidBox(source.node);
    // Alpha, tint and blend apply to the result as a whole.
    const isBuffered = !(hidesNothing || isClip) || showsLayers(pen) || packColor(pen.tint) !== 0xffffff;
    if (isBuffered !== this.#wasBuffered) {
      this.#wasBuffered = isBuffered;
      this.#clip.release();
      this.#buffer?.release();
    }
    if (isBuffered) {
      this.#drawBuffered(pen, use, flags, hidesNothing, drawContents);
      return;
    }
    use.changed = false;
    if (isClip) {
      const { matrix } = pen.space;
      step.copy(matrix);
      matrix.multiply(matrix, use.toUser);
      this.#clip.apply(pen, source.node);
      matrix.copy(step);
    }
    if (this.inner) this.inner.draw(pen, node, flags, drawContents);
    else drawContents(pen, node, (flags & Flag.Moved) !== 0);
    pen.tint = 0xffffff;
  }

  release(): void {
    if (this.#use) this.#watch?.remove(this.#use);
    this.#use = undefined;
    this.#clip.release();
    this.#buffer?.release();
    this.inner?.release();
  }

  #drawBuffered(pen: Pen, use: Use, flags: number, hidesNothing: boolean, drawContents: DrawContents): void {
    const { user, mask, toUser } = use;
    const picture = use.presence === Presence.Shown ? this.#pictureOf(pen, use) : null;
    const invert = mask.invert || hidesNothing;
    if (invert) area.copy(EVERYWHERE);
    else if (picture) picture.measure(step.multiply(pen.space.matrix, toUser), area);
    else area.clear();
    extent.clear().includeUnder(pen.space.matrix, boundsOfSubtree(user));
    if (!Number.isNaN(extent.left + extent.top) && !Number.isNaN(extent.right + extent.bottom))
      area.cutTo(extent);

    this.#buffer ??= new MaskedBuffer();
    const buffer = this.#buffer;
    const relaid = buffer.lay(pen, user, area);
    const version = picture?.version ?? 0;
    if (relaid || use.changed || version !== this.#sourceVersion) {
      use.changed = false;
      this.#sourceVersion = version;
      const matte = buffer.beginMatte();
      matte.space.matrix.multiply(matte.space.matrix, toUser);
      picture?.show(matte, mask.source.node);
      buffer.endMatte(invert);
    }

    const contents = buffer.beginContents();
    const everything =
      relaid || (flags & Flag.Repainted) !== 0 || (this.#dependence !== 0 && (flags & Flag.Moved) !== 0);
    contents.stamp = user.stamp;
    if (this.inner) this.inner.draw(contents, user, relaid ? flags | Flag.Moved : flags, drawContents);
    else drawContents(contents, user, everything);
    this.#dependence = contents.dependence;
    buffer.present(pen);
  }

  /** Null, with an error, for a ring or a chain that has come about since the masks were set. */
  #pictureOf(pen: Pen, use: Use): SourceBuffer | null {
    const { source } = use.mask;
    const watch = this.#watch as MaskWatch;
    try {
      if (source.busy) throw ringError();
      checkChainLength(chainLength + 1);
    } catch (error) {
      watch.refuse(use, error);
      return null;
    }
    const picture = layerOf(source.node) as SourceBuffer;
    source.busy = true;
    chainLength++;
    try {
      if (picture.update(source.node, source.pending, watch.draws, pen, use.user, use.toUser))
        source.pending = 0;
    } finally {
      source.busy = false;
      chainLength--;
    }
    return picture;
  }
}

const isOpaque = (color: string | number): boolean => !isGradient(color) && packColor(color) >>> 24 === 0;

/** Whether the mask is an opaque rectangle or ellipse and no more, which a clip can stand for. */
function isSolidBox(mask: Node): boolean {
  const { fill, stroke } = mask.extras;
  return (
    lookOf(mask)?.kind?.precedence === Precedence.Shape &&
    isBox(mask) &&
    (stroke === null ? isOpaque(fill ?? 0) : fill !== null && isOpaque(fill) && isOpaque(stroke)) &&
    mask.alpha >= 1 &&
    isOpaque(mask.tint) &&
    !mask.group?.size &&
    !layerOf(mask)?.inner
  );
}
