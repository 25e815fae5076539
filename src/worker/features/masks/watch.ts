import { propOf } from '../../../shared/props.js';
import { Matrix } from '../../scene/matrix.js';
import { Flag, type Node } from '../../scene/node.js';
import { writeProp } from '../../scene/props.js';
import type { Scene, System } from '../../scene/scene.js';
import { isAlike } from './spaces.js';
import { Presence, type SpriteMask } from './sprite-mask.js';

const now = new Matrix();
/** How a sprite that is drawn last saw its mask. */
export class Use {
  presence = Presence.Absent;
  /** From the mask's space to the user's. */
  readonly toUser = new Matrix();
  /** Whether the matte must be drawn again. */
  changed = true;
  /** The mask's changes that it has been told of for this draw. */
  heard = 0;
  /** Its place in the watch's list. */
  index = 0;

  constructor(
    readonly user: Node,
    readonly mask: SpriteMask,
  ) {
    this.follow();
  }

  /** Returns whether the mask has come, gone or moved, as the user sees it. */
  follow(): boolean {
    const { source } = this.mask;
    const { presence } = source;
    let differs = presence !== this.presence;
    this.presence = presence;
    if (presence === Presence.Shown && !isAlike(source.matrixIn(this.user, now), this.toUser)) {
      this.toUser.copy(now);
      differs = true;
    }
    return differs;
  }

  redraw(): void {
    this.changed = true;
    this.user.touch(Flag.Restacked);
  }
}

/** A mask may stand anywhere in the tree, so before each draw this passes its changes on to its users. */
export class MaskWatch implements System {
  draws = 0;
  readonly #scene: Scene;
  readonly #uses: Use[] = [];
  /** Users that are to lose their masks. */
  readonly #leaving: Use[] = [];

  constructor(scene: Scene) {
    this.#scene = scene;
  }

  add(use: Use): void {
    use.index = this.#uses.push(use) - 1;
    const { source } = use.mask;
    // Nobody has been following it.
    if (source.writers++ === 0) source.pending = Flag.Changes;
    if (source.node.destroyed) this.#leaving.push(use);
  }

  remove(use: Use): void {
    const last = this.#uses.pop() as Use;
    if (last !== use) this.#uses[use.index] = last;
    last.index = use.index;
    const { source } = use.mask;
    if (--source.writers === 0 && source.node.flags & Flag.IsMask && !source.busy)
      source.node.group?.release();
  }

  /** Takes the user's mask away after this draw. */
  refuse(use: Use, error: unknown): void {
    this.#scene.raise(error, 'A mask');
    this.#leaving.push(use);
    this.#scene.host.wake();
  }

  beforeDraw(): void {
    const { systems } = this.#scene;
    // Other systems may change a mask, so this one's turn must be the last.
    if (systems.at(-1) !== this) {
      systems[systems.indexOf(this)] = {};
      systems.push(this);
      return;
    }
    const uses = this.#uses;
    this.draws++;
    for (let i = 0; i < uses.length; i++) if (uses[i].mask.source.node.destroyed) this.#leaving.push(uses[i]);
    this.afterDraw();
    for (let i = 0; i < uses.length; i++) {
      const use = uses[i];
      const { presence } = use;
      if (use.follow()) use.redraw();
      if (use.presence !== presence) use.mask.source.pending = Flag.Changes;
      use.heard = 0;
    }
    // A user may be part of another mask, which has then changed too.
    for (let spreading = true; spreading; ) {
      spreading = false;
      for (let i = 0; i < uses.length; i++) {
        const use = uses[i];
        const { source } = use.mask;
        const changes = source.node.flags & Flag.Changes;
        if (use.presence !== Presence.Shown || changes === use.heard) continue;
        use.heard = changes;
        source.pending |= changes;
        use.redraw();
        spreading = true;
      }
    }
  }

  /** An export calls this before each of its draws, which are at a scale of their own. */
  stopped(): void {
    this.draws++;
  }

  afterDraw(): void {
    while (this.#leaving.length > 0) {
      const { user, mask } = this.#leaving.pop() as Use;
      if (user.extras.mask === mask && !user.destroyed) writeProp(user, propOf('mask'), null);
    }
  }
}

export const watchOf = (scene: Scene): MaskWatch => scene.system(MaskWatch);
