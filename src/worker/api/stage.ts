import type { BatchProps } from '../../shared/batch.js';
import type { Point, SpriteEvent } from '../../shared/events.js';
import type { EventMap } from '../../shared/input.js';
import { checkNumber, checkType, type Props } from '../../shared/props.js';
import { Loader } from '../assets/index.js';
import { dispatch, type Listener, listen } from '../scene/events.js';
import { Scene, type SceneHost } from '../scene/scene.js';
import { services } from '../scene/services.js';
import { Batch } from './batch.js';
import { addTo, childrenOf, convert, type Sprite, spriteOf, timersOf } from './sprite.js';

/** The stage as worker code sees it. */
export class Stage extends Loader {
  /** @internal */
  readonly scene: Scene;

  /** @internal */
  constructor(host: SceneHost, baseUrl: string) {
    super(baseUrl);
    this.scene = new Scene(host, this);
  }

  get width(): number {
    return this.scene.width;
  }

  get height(): number {
    return this.scene.height;
  }

  /** In the order added. */
  get children(): readonly Sprite[] {
    return childrenOf(this.scene.root);
  }

  /** Its `x` and `y` are the point of the world at the centre of the view. It also has `zoom` and `rotation`. */
  get camera(): Sprite {
    return spriteOf(this.scene.camera);
  }

  /** Multiplies the time of every tick. */
  get timeScale(): number {
    return this.scene.timeScale;
  }

  set timeScale(scale: number) {
    checkNumber('timeScale', scale, 0);
    this.scene.timeScale = scale;
    this.scene.host.wake();
  }

  /** Runs honour this by themselves; an `action()` can. */
  get reducedMotion(): boolean {
    return this.scene.reducedMotion;
  }

  /** Where the pointer last was, in stage coordinates; null until it has been seen. */
  get pointer(): Readonly<Point & { down: boolean }> | null {
    return services.pointer(this.scene);
  }

  /** Takes a key, such as `'ArrowLeft'` or `'a'`, or a code, such as `'KeyA'`. */
  isKeyDown(key: string): boolean {
    return services.isKeyDown(this.scene, key);
  }

  add<Child extends Sprite>(child: Child): Child;
  add(props?: Props): Sprite;
  add(child?: Sprite | Props): Sprite {
    return addTo(this.scene.root, child);
  }

  addBatch(count: number, props?: BatchProps): Batch {
    return this.add(new Batch(count, props));
  }

  after(ms: number, callback: () => void): () => void {
    return timersOf(this.scene.root).add(ms, false, callback);
  }

  every(ms: number, callback: () => void): () => void {
    return timersOf(this.scene.root).add(ms, true, callback);
  }

  on<Type extends keyof EventMap<Sprite>>(
    type: Type,
    listener: (event: EventMap<Sprite>[Type]) => void,
  ): () => void;
  on<Data = unknown>(type: string, listener: (event: SpriteEvent<Sprite, Data>) => void): () => void;
  on(type: string, listener: (event: never) => void): () => void {
    return listen(this.scene.root, type, listener as Listener);
  }

  emit(name: string, data?: unknown): void {
    checkType('An event name', name, 'string');
    dispatch(this.scene.root, name, { data });
  }

  /** The topmost sprite at a point of the stage, with the item's index if it is a batch. */
  pick(x: number, y: number): { target: Sprite; index: number | undefined } | null {
    const hit = services.pick(this.scene, x, y);
    return hit && { target: spriteOf(hit.node), index: hit.index };
  }

  /** Calls `listener` when a sprite tagged `a` and one tagged `b` begin to overlap. */
  onCollision(a: string, b: string, listener: (a: Sprite, b: Sprite) => void): () => void {
    checkType('A listener', listener, 'function');
    return services.onCollision(this.scene, a, b, (first, second) =>
      listener(spriteOf(first), spriteOf(second)),
    );
  }

  /** The point of the world that the camera shows at this point of the stage. */
  toWorld(x: number, y: number): Point {
    return convert(this.scene.root, x, y, true);
  }
}
