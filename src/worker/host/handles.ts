import { deepCopy } from '../../shared/deep-copy.js';
import { fail } from '../../shared/errors.js';
import { isTilemap } from '../../shared/maps/is-tilemap.js';
import { isFrame } from '../../shared/props.js';
import { isSpriteRef, NoticeKind, type SpriteRef } from '../../shared/protocol.js';
import { Frame, frameOf } from '../assets/frame.js';
import { mapOf } from '../assets/maps.js';
import { Node } from '../scene/node.js';
import { nodeBehind } from '../scene/script.js';
import { destroy } from '../scene/tree.js';
import type { Client } from './client.js';

/** What one client calls each node. */
export interface SpriteIds {
  get(node: Node): number | undefined;
  set(node: Node, id: number): unknown;
}

/** The page's are kept in the nodes, which is quicker and smaller than a map. */
export const PAGE_IDS: SpriteIds = {
  get: (node) => node.id,
  set(node, id) {
    node.id = id;
  },
};

/** The nodes that one client holds handles to, which keeps them alive, and how they cross in values. */
export class Handles {
  /** By id. A client's ids are dense, and an object keeps those in a quarter of the room that a Map takes. */
  readonly #nodes: Record<number, Node> = {};
  /** The report that last named each node. */
  readonly #lastNamed = new Map<number, number>();
  #lastId = 0;
  readonly #client: Client;
  readonly #ids: SpriteIds;

  constructor(client: Client, ids: SpriteIds) {
    this.#client = client;
    this.#ids = ids;
  }

  get(id: number): Node | undefined {
    return this.#nodes[id];
  }

  all(): Node[] {
    return Object.values(this.#nodes);
  }

  /** 0 if the client has no handle to it. */
  idOf(node: Node): number {
    return this.#ids.get(node) ?? 0;
  }

  add(node: Node, id: number): void {
    this.#claim(node);
    this.#ids.set(node, id);
    this.#nodes[id] = node;
    if (node.look?.items) node.look.items.onResize ??= this.#client.session.resizeReporter(node);
  }

  /** A report that the client had not yet seen may name the node again, and give it a new handle. */
  release(id: number, reportsSeen = Infinity): void {
    const node = this.#nodes[id];
    if (!node || (this.#lastNamed.get(id) ?? 0) > reportsSeen) return;
    delete this.#nodes[id];
    this.#lastNamed.delete(id);
    if (!node.destroyed) this.#ids.set(node, 0);
  }

  /** Tells the client of the node's end, if it holds the node. */
  destroyed(node: Node): void {
    const id = this.idOf(node);
    if (!id) return;
    this.release(id);
    this.#client.report.post([NoticeKind.Destroyed, id]);
  }

  reference(node: Node): SpriteRef {
    const { session, report, id: $client } = this.#client;
    const { destroyed } = node;
    const id = this.idOf(node) || --this.#lastId;
    this.add(node, id);
    if (destroyed) this.release(id);
    else this.#lastNamed.set(id, report.sent + 1);
    const count = node.look?.items?.count;
    return { $sprite: id, $stage: session.id, count, destroyed, ...($client && { $client }) };
  }

  toClient(value: unknown): unknown {
    return deepCopy(value, this.#swapOut, true);
  }

  fromClient(value: unknown): unknown {
    return deepCopy(value, this.#swapIn, false);
  }

  #claim(node: Node): void {
    const { scene } = this.#client.session;
    node.home ??= scene;
    if (node.home !== scene) fail('foreign-handle', 'That sprite belongs to another stage.');
  }

  #nodeNamed({ $sprite, $client }: SpriteRef): Node {
    return this.#client.session.nodeById($sprite, $client) ?? destroyedNode();
  }

  readonly #swapOut = (object: object): unknown => {
    // As JSON, a sprite goes by the id of one client, which means another sprite to the rest.
    const isForAnother = isSpriteRef(object) && (object.$client ?? 0) !== this.#client.id;
    const node = nodeBehind(object) ?? (isForAnother && this.#nodeNamed(object));
    if (node) return this.reference(node);
    return object instanceof Frame ? object.toJSON() : undefined;
  };

  readonly #swapIn = (object: object): unknown => {
    if (isFrame(object)) return frameOf(object);
    if (isTilemap(object)) return mapOf(object);
    if (!isSpriteRef(object)) return undefined;
    const node = this.#nodeNamed(object);
    return this.#client.session.scripting?.spriteOf(node) ?? node;
  };
}

function destroyedNode(): Node {
  const node = new Node();
  destroy(node);
  return node;
}
