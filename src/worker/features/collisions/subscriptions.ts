import { checkType } from '../../../shared/checks.js';
import type { Node } from '../../scene/node.js';
import type { Scene, System } from '../../scene/scene.js';
import { type CollisionListener, Collisions } from './collisions.js';

interface Tag {
  readonly nodes: Set<Node>;
  readonly subscribers: Set<Collisions>;
}

const NO_TAGS: readonly string[] = [];
const testAll = (collisions: Collisions): void => collisions.testAll();

/** A scene's collision listeners. A sprite that comes or goes costs only those of its tags. */
class Subscriptions implements System {
  readonly #all = new Set<Collisions>();
  readonly #tags = new Map<string, Tag>();
  /** As they were last filed. */
  readonly #tagsOf = new WeakMap<Node, readonly string[]>();
  readonly #scene: Scene;

  constructor(scene: Scene) {
    this.#scene = scene;
    for (const node of scene.interactive) this.interactiveChanged(node);
  }

  get busy(): boolean {
    for (const collisions of this.#all) if (collisions.busy) return true;
    return false;
  }

  add(names: readonly string[], collisions: Collisions): () => void {
    this.#all.add(collisions);
    for (const name of names) {
      const { nodes, subscribers } = this.#tagNamed(name);
      subscribers.add(collisions);
      for (const node of nodes) collisions.update(node);
    }
    this.#scene.host.wake();
    return () => {
      collisions.stop();
      this.#all.delete(collisions);
      for (const name of names) {
        this.#tagNamed(name).subscribers.delete(collisions);
        this.#dropIfUnused(name);
      }
    };
  }

  interactiveChanged(node: Node): void {
    const before = this.#tagsOf.get(node) ?? NO_TAGS;
    const after = node.scene && node.extras.tags.length > 0 ? node.extras.tags : NO_TAGS;
    if (before === after) return;
    this.#tagsOf.set(node, after);
    for (const name of before) this.#tagNamed(name).nodes.delete(node);
    for (const name of after) this.#tagNamed(name).nodes.add(node);
    for (const name of [...before, ...after]) {
      for (const collisions of this.#tagNamed(name).subscribers) collisions.update(node);
      this.#dropIfUnused(name);
    }
  }

  resized(batch: Node): void {
    for (const name of batch.extras.tags)
      for (const collisions of this.#tags.get(name)?.subscribers ?? []) collisions.update(batch);
  }

  afterActions(): void {
    this.#all.forEach(testAll);
  }

  #tagNamed(name: string): Tag {
    const tag = this.#tags.get(name) ?? { nodes: new Set(), subscribers: new Set() };
    this.#tags.set(name, tag);
    return tag;
  }

  #dropIfUnused(name: string): void {
    const { nodes, subscribers } = this.#tagNamed(name);
    if (nodes.size + subscribers.size === 0) this.#tags.delete(name);
  }
}

/** Calls `listener` when a sprite tagged `a` and one tagged `b` begin to overlap. Returns how to stop. */
export function onCollision(scene: Scene, a: string, b: string, listener: CollisionListener): () => void {
  checkType('A tag', a, 'string');
  checkType('A tag', b, 'string');
  return scene.system(Subscriptions).add([a, b], new Collisions(scene, a, b, listener));
}
