import type { LookKind } from '../../scene/look.js';
import type { Node } from '../../scene/node.js';
import type { DrawnLook, Pen } from '../pen.js';

/** A look that is as large as the node's image unless it says otherwise. */
export abstract class BaseLook implements DrawnLook {
  width = 0;
  height = 0;

  constructor(
    readonly node: Node,
    readonly kind: LookKind,
  ) {}

  update(): void {
    this.width = this.node.frame?.width ?? 0;
    this.height = this.node.frame?.height ?? 0;
  }

  abstract draw(pen: Pen): void;
}
