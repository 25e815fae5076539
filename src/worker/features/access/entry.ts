import type { Access } from '../../../shared/access.js';
import { Bounds } from '../../scene/bounds.js';
import { collectionGroups } from '../../scene/collection-groups.js';
import type { Node } from '../../scene/node.js';
import { CONTROLS, LIVE } from './roles.js';

/** A sprite that has `access`, with its place in the outline as that was last made. */
export class Entry {
  /** As last seen, since the sprite may have lost its own by the time that the outline is made again. */
  access!: Access;
  parent: Entry | null = null;
  readonly children: Entry[] = [];
  /** The collection or composite within which arrow keys move. */
  set: Node | null = null;
  /** Its place among its siblings that show. */
  position = 0;
  /** Which of how many it is among those of them that have its role, counted from 1. */
  rank = 0;
  peers = 0;
  disabled = false;
  isTabStop = false;
  /** The last outline that it was in. */
  edition = -1;
  /** On the stage. */
  readonly bounds = new Bounds();

  constructor(
    readonly id: number,
    readonly node: Node,
  ) {}

  get isControl(): boolean {
    return CONTROLS.has(this.access.role) || this.node.extras.draggable;
  }

  get isLive(): boolean {
    const { live, role } = this.access;
    return live === undefined ? LIVE.has(role) : live !== false && live !== 'off';
  }

  get isRow(): boolean {
    const { parent } = this.node;
    return parent !== null && collectionGroups.has(parent);
  }

  get focusable(): boolean {
    const { focusable, autofocus } = this.access;
    return focusable ?? (this.isControl || autofocus || (this.isRow && !this.isLive));
  }

  /** Whether Tab or an arrow key can lead to it. */
  get reachable(): boolean {
    return this.focusable && !this.disabled;
  }
}
