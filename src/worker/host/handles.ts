import { deepCopy } from '../../shared/deep-copy.js';
import { isFrame } from '../../shared/props.js';
import { isSpriteRef, NoticeKind, type SpriteRef } from '../../shared/protocol.js';
import { Frame, frameOf } from '../assets/frame.js';
import { Node } from '../scene/node.js';
import { nodeBehind } from '../scene/script.js';
import { destroy } from '../scene/tree.js';
import type { Report } from './report.js';

/** The nodes that the page holds handles to, which keeps them alive, and how they cross in values. */
export class Handles {
  /** By id. The page's ids are dense, and an object keeps those in a quarter of the room that a Map takes. */
  readonly #nodes: Record<number, Node | undefined> = {};
  /** The report that last named each node. */
  readonly #lastNamed = new Map<number, number>();
  #lastId = 0;
  readonly #stageId: number;
  readonly #report: Report;
  /** What commands get in place of a sprite's reference. */
  readonly #present: (node: Node) => object;
  readonly #claim: (node: Node) => void;

  constructor(
    stageId: number,
    report: Report,
    present: (node: Node) => object = (node) => node,
    claim: (node: Node) => void,
  ) {
    this.#stageId = stageId;
    this.#report = report;
    this.#present = present;
    this.#claim = claim;
  }

  get(id: number): Node | undefined {
    return this.#nodes[id];
  }

  add(node: Node, id: number): void {
    this.#claim(node);
    node.id = id;
    this.#nodes[id] = node;
    this.#reportResizes(node);
  }

  /** A report that the page had not yet seen may name the node again, and give it a new handle. */
  release(id: number, reportsSeen = Infinity): void {
    const node = this.#nodes[id];
    if (!node || (this.#lastNamed.get(id) ?? 0) > reportsSeen) return;
    delete this.#nodes[id];
    this.#lastNamed.delete(id);
    if (!node.destroyed) node.id = 0;
  }

  reference(node: Node): SpriteRef {
    this.#claim(node);
    const { destroyed } = node;
    if (!node.id) {
      node.id = --this.#lastId;
      this.#reportResizes(node);
    }
    if (!destroyed) {
      this.#nodes[node.id] = node;
      this.#lastNamed.set(node.id, this.#report.sent + 1);
    }
    return { $sprite: node.id, $stage: this.#stageId, count: node.look?.items?.count, destroyed };
  }

  toPage(value: unknown): unknown {
    return deepCopy(value, this.#swapOut, true);
  }

  fromPage(value: unknown): unknown {
    return deepCopy(value, this.#swapIn, false);
  }

  #reportResizes(node: Node): void {
    const items = node.look?.items;
    if (items) items.onResize = this.#resizeReporter(node);
  }

  /** Apart, or every sprite would pay for the closure. */
  #resizeReporter(node: Node): (count: number) => void {
    return (count) => node.id && this.#report.post([NoticeKind.Resized, node.id, count], `count ${node.id}`);
  }

  readonly #swapOut = (object: object): unknown => {
    const node = nodeBehind(object);
    if (node) return this.reference(node);
    return object instanceof Frame ? object.toJSON() : undefined;
  };

  readonly #swapIn = (object: object): unknown => {
    if (isFrame(object)) return frameOf(object);
    if (!isSpriteRef(object)) return undefined;
    return this.#present(this.#nodes[object.$sprite] ?? destroyedNode());
  };
}

function destroyedNode(): Node {
  const node = new Node();
  destroy(node);
  return node;
}
