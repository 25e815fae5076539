import { destroy, type SpriteHandle, SpriteThreadError, sequence } from '../index.js';
import { DescribedSprite, spritePropsOf, YIELDING } from './described-sprite.js';
import { ListenerSet } from './listener-props.js';
import type { SpriteProps } from './props.js';
import type { Parent, SpriteTree } from './sprite-tree.js';

/** One `<Sprite>` on one stage. Making it does nothing, since React may abandon the render. */
export class MountedSprite implements Parent {
  readonly tree: SpriteTree;
  readonly parent: Parent;
  /** As last committed. */
  props: SpriteProps = {};
  marker: Element | null = null;
  children = new Set<MountedSprite>();
  #sprite: DescribedSprite | null = null;
  #listeners: ListenerSet | null = null;
  #shown: SpriteProps | null = null;
  #hidden = false;

  constructor(parent: Parent) {
    this.tree = parent.tree;
    this.parent = parent;
  }

  get handle(): SpriteHandle | null {
    return this.#sprite?.handle ?? null;
  }

  /** Makes the sprite if need be. A child's effect runs before its parent's, and so is the first to ask. */
  open(): SpriteHandle | null {
    const above = this.#sprite ? null : this.parent.open();
    if (above) {
      const props = spritePropsOf(this.props);
      const handle = above.add(props);
      this.#sprite = new DescribedSprite(handle, props);
      this.#listeners = new ListenerSet(handle);
      this.parent.children.add(this);
    }
    return this.handle?.destroyed ? null : this.handle;
  }

  /** Brings the sprite up to date with its props. */
  show(): void {
    const { props } = this;
    const before = this.#shown;
    if (!this.open()) return;
    if (this.#hidden || !before || !areIdentical(props, before)) {
      this.#listeners?.update(props);
      this.#sprite?.update(props);
    }
    this.#hidden = false;
    this.#shown = props;
  }

  /** For Suspense, which keeps the component and may show it again. */
  hide(): void {
    if (this.#hidden) return;
    this.#hidden = true;
    this.#sprite?.update({ ...this.props, visible: false, paused: true });
  }

  /** It is unmounted, and ends with the ancestor that is too. */
  stopListening(): void {
    this.#listeners?.update({});
  }

  /** It is unmounted, and its parent is not. */
  async leave(): Promise<void> {
    const { handle } = this;
    const { exit } = this.props;
    try {
      if (!exit || this.#hidden || !handle || handle.destroyed) return;
      handle.set({ pointerEvents: false, paused: false });
      this.#disable();
      // The worker does the destroying, so a blocked page leaves no ghost.
      const run = handle.run(sequence(exit, destroy()), YIELDING);
      if (run.duration === Infinity)
        throw new SpriteThreadError('invalid-action', "A Sprite's exit must end. Give its action a length.");
      await run;
    } finally {
      handle?.destroy();
      this.parent.children.delete(this);
    }
  }

  /** Takes it and its descendants out of the keyboard's reach, which hands on the focus. */
  #disable(): void {
    const { handle } = this;
    const { access } = this.props;
    if (!handle || handle.destroyed) return;
    if (access) handle.set({ access: { ...access, disabled: true, focusable: false } });
    for (const child of this.children) child.#disable();
  }
}

/** Most sprites of a list that is rendered again have the props that they had, and this is the quickest way to tell. */
function areIdentical(props: Record<string, unknown>, others: Record<string, unknown>): boolean {
  for (const name in props) if (props[name] !== others[name] && name !== 'children') return false;
  for (const name in others) if (!(name in props)) return false;
  return true;
}
