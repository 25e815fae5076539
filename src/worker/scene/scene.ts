import type { Color } from '../../shared/color.js';
import { asError, type SpriteThreadError } from '../../shared/errors.js';
import { checkLimit, Limit } from '../../shared/limits.js';
import { Column } from '../../shared/props.js';
import type { FontUnits } from '../../shared/protocol.js';
import { type Group, groupOf } from './group.js';
import { Flag, Node } from './node.js';
import { prefetch } from './prefetch.js';
import type { Script } from './script.js';
import { applyQueued, beginQueueing } from './tree.js';

/** More nodes than this would push one another out of the cache. */
const MOST_PREFETCHED = 1024;

/** Where there is no page. */
export const DEFAULT_FONT_UNITS: FontUnits = { rem: 16, em: 16, vw: 10, vh: 10 };

/** A feature's part in one scene's tick. `scene.system()` makes it when the scene first needs it. */
export interface System {
  /** Step 2 of a tick; it also runs, with no time passing, when input reaches a stage that is not ticking. */
  deliverInput?(): void;
  /** The start of step 3. */
  beforeActions?(): void;
  /** In step 3, once the sprites have had their turns, and before the camera's and any `follow`. */
  afterSprites?(): void;
  /** In step 3, once every node has had its turn. It may still move them. */
  actLate?(): void;
  /** The end of step 3. Structural changes are still queued. */
  afterActions?(): void;
  /** Before a pick, or a reading of props, that may come between a change and its draw. */
  beforeQuery?(): void;
  /** Before a draw of a scene that has changed. It may change the scene further. */
  beforeDraw?(): void;
  /** After the draw, before the report. */
  afterDraw?(): void;
  /** After the draw of a flush or a step, whose caller expects to find nothing put off. */
  flushed?(): void;
  /** No more ticks will come, until the stage is started or stepped. */
  stopped?(): void;
  /** A node has joined or left `scene.interactive`, or what makes it interactive has changed. */
  interactiveChanged?(node: Node): void;
  /** A batch has been given a new count. */
  resized?(batch: Node): void;
  /** True while it needs another tick although no sprite does. */
  readonly busy?: boolean;
}

/** What a scene needs from whatever runs it. */
export interface SceneHost {
  /** The scene would be running, were it not out of sight. */
  readonly suspended?: boolean;
  /** There is something to draw or to do. */
  wake(): void;
  raise(error: SpriteThreadError): void;
  /** Has a flush wait for work that will change the picture. */
  holdFlush?(work: Promise<unknown>): void;
  setBackground?(color: Color | null): void;
  /** A node has been destroyed, which a client may hold. */
  destroyed(node: Node): void;
  /** How the page and JSON name a node. */
  reference(node: Node): unknown;
  /** The node that such a reference names, if it still exists. */
  nodeById(id: number, client?: number): Node | undefined;
  /** A node's image, which is or was named by URL, has changed; or the node has joined, left or been destroyed. */
  trackImage?(node: Node): void;
}

/** A tree of nodes, and the part of a tick that moves it. It needs no canvas. */
export class Scene {
  readonly root = new Node();
  /** Not in the tree. Its x and y are the point of the world at the centre of the view. */
  readonly camera = new Node();
  readonly systems: System[] = [];
  /** What users' code knows the scene as, in a worker that has such code. */
  stage: unknown = null;
  width = 0;
  height = 0;
  timeScale = 1;
  reducedMotion = false;
  spriteCount = 0;
  /** Replaced when they change. The texts that use them are then laid out again. */
  fontUnits = DEFAULT_FONT_UNITS;
  usesFontUnits = false;
  /** While the tree is being drawn, the nodes whose `zIndex` a hook has changed. */
  restackedInDraw: Node[] | null = null;

  /** Set while the camera has `limits`. Whatever is about to read the view calls it, before any system does. */
  confineCamera: (() => void) | null = null;
  /** Set with it. Gives what the camera's `x` or `y` would be confined to. */
  limitCamera: ((column: number, value: number) => number) | null = null;

  /** The nodes on the stage that have had listeners, a cursor, `draggable` or tags. */
  readonly interactive = new Set<Node>();
  /** Goes up when a clean scene changes, so it tells whether anything did since a draw that saw this value. */
  version = 0;

  /** Counts ticks. It goes up as the actions begin. */
  tick = 0;
  /** The milliseconds that the latest tick covers. */
  dt = 0;
  /** The same before `timeScale`, for what answers the user's hand. */
  unscaledDt = 0;
  /** True in step 3. Whatever starts then sits that step out, and takes `leftover` through `afterActing`. */
  acting = false;
  /** While a timer or a run calls users' code, the milliseconds from that moment to the end of the tick. */
  leftover = 0;

  changesForNextTick = new Set<Node>();
  readonly #systemsByKind = new Map<unknown, System>();
  private changesDue = new Set<Node>();
  /** Holds `dt`, boxed once for the whole tick. */
  private readonly actionArguments: unknown[] = [null];
  private readonly latecomers: (() => void)[] = [];
  private readonly tickEnders: (() => void)[] = [];

  constructor(readonly host: SceneHost) {
    for (const node of [this.root, this.camera]) {
      node.home = this;
      node.flags = Flag.OnStage | Flag.Complex;
    }
    groupOf(this.root);
  }

  get changed(): boolean {
    return (this.root.flags & Flag.Changes) !== 0;
  }

  /** Whether time passing would do anything. */
  get busy(): boolean {
    if ((this.root.flags | this.camera.flags) & Flag.Awake) return true;
    return this.changesForNextTick.size + this.changesDue.size > 0 || this.systems.some(isBusy);
  }

  /** The scene's one system of this kind. */
  system<Kind extends System>(kind: new (scene: Scene) => Kind): Kind {
    let system = this.#systemsByKind.get(kind);
    if (!system) {
      system = new kind(this);
      this.#systemsByKind.set(kind, system);
      this.systems.push(system);
    }
    return system as Kind;
  }

  resize(width: number, height: number): void {
    const { camera } = this;
    camera.touch();
    this.root.touch();
    // A camera that nobody has moved keeps the world's origin in the top-left corner.
    if (camera.x === this.width / 2) camera.block[camera.row + Column.X] = width / 2;
    if (camera.y === this.height / 2) camera.block[camera.row + Column.Y] = height / 2;
    this.width = width;
    this.height = height;
  }

  /** Steps 2 to 4 of a tick. With a `dt` of null, input is delivered and changes apply, but nothing acts. */
  advance(dt: number | null): void {
    this.deliverInput();
    try {
      if (dt !== null) this.act(dt);
    } finally {
      applyQueued(this.changesDue);
    }
    if (this.changesForNextTick.size === 0) return;
    for (const node of this.changesForNextTick) this.changesDue.add(node);
    this.changesForNextTick.clear();
  }

  /** For a refresh with no tick in it, so what hooks asked for goes on waiting. */
  idle(): void {
    this.deliverInput();
    applyQueued();
  }

  /** Brings up to date what otherwise follows other nodes only in a draw. */
  prepareQuery(): void {
    this.confineCamera?.();
    for (let i = 0; i < this.systems.length; i++) this.systems[i].beforeQuery?.();
  }

  /** Runs `work` once every node has had its turn in this tick. */
  afterActing(work: () => void): void {
    this.latecomers.push(work);
  }

  /** Runs `work` when this tick's time is over for good. */
  afterTick(work: () => void): void {
    this.tickEnders.push(work);
  }

  raise(thrown: unknown, where: string): void {
    this.host.raise(asError(thrown, where));
  }

  checkRoom(more: number): void {
    checkLimit(
      'The number of sprites',
      this.spriteCount + more,
      Limit.Sprites,
      'Remove those that are done.',
    );
  }

  setInteractive(node: Node, interactive: boolean): void {
    if (interactive) this.interactive.add(node);
    else this.interactive.delete(node);
    for (let i = 0; i < this.systems.length; i++) this.systems[i].interactiveChanged?.(node);
    this.host.wake();
  }

  topChanged(node: Node): void {
    if (node === this.camera) this.root.touch();
    this.version++;
    this.host.wake();
  }

  private deliverInput(): void {
    beginQueueing();
    this.confineCamera?.();
    for (let i = 0; i < this.systems.length; i++) this.systems[i].deliverInput?.();
  }

  private act(unscaledDt: number): void {
    const dt = unscaledDt * this.timeScale;
    this.tick++;
    this.unscaledDt = unscaledDt;
    this.dt = dt;
    this.acting = true;
    this.actionArguments[0] = dt;
    for (let i = 0; i < this.systems.length; i++) this.systems[i].beforeActions?.();
    // The camera goes last, so that it follows where sprites are and not where they were.
    if (this.root.flags & Flag.Awake) this.visit(this.root, dt);
    for (let i = 0; i < this.systems.length; i++) this.systems[i].afterSprites?.();
    if (this.camera.flags & Flag.Awake) this.visit(this.camera, dt);
    drain(this.latecomers);
    this.confineCamera?.();
    for (let i = 0; i < this.systems.length; i++) this.systems[i].actLate?.();
    drain(this.latecomers);
    this.acting = false;
    drain(this.tickEnders);
    this.confineCamera?.();
    for (let i = 0; i < this.systems.length; i++) this.systems[i].afterActions?.();
    this.confineCamera?.();
  }

  /** Gives a node and its descendants their turn. It stays awake if any of them wants another. */
  private visit(node: Node, dt: number): void {
    let busy = false;
    node.flags &= ~Flag.Woken;
    // A destroyed node has no runs or timers left, but may have a child that is on its way elsewhere.
    if (!node.extras.paused) {
      // The look goes first, since an emitter notes where its sprite was when the tick began.
      if (node.look?.advance && !node.destroyed && node.look.advance(dt)) busy = true;
      if (node.runs?.advance(dt)) busy = true;
      if ((node.flags & (Flag.HasAction | Flag.Destroyed)) === Flag.HasAction) this.callAction(node);
      // The hook may read anything, so there is no knowing when its answer stays the same.
      if (node.flags & Flag.HasTransform) node.touch();
      if (node.group !== null && this.visitChildren(node.group, dt)) busy = true;
      if (node.timers?.advance(this, dt)) busy = true;
      if (node.flags & (Flag.HasAction | Flag.HasTransform)) busy = true;
    }
    if (!busy && !(node.flags & Flag.Woken)) node.flags &= ~Flag.Awake;
  }

  private visitChildren({ actors, spatial }: Group, dt: number): boolean {
    const count = actors.length;
    if (spatial) prefetch(actors, 0, Math.min(count, MOST_PREFETCHED));
    let kept = 0;
    for (let i = 0; i < actors.length; i++) {
      const child = actors[i];
      // Those past `count` were woken during this walk, and have their first turn in the next.
      if (i < count) {
        const onlyActs =
          (child.flags & (Flag.HasAction | Flag.HasRuns | Flag.Complex | Flag.Destroyed)) === Flag.HasAction;
        if (!onlyActs || child.timers !== null) this.visit(child, dt);
        else this.callAction(child);
      }
      if (!(child.flags & Flag.Awake)) continue;
      if (kept < i) actors[kept] = child;
      kept++;
    }
    if (kept < actors.length) actors.length = kept;
    return kept > 0;
  }

  private callAction(node: Node): void {
    const sprite = node.sprite as Script;
    try {
      // Called this way it is compiled apart from the walk, with room to inline the accessors that it uses.
      Reflect.apply(sprite.action, sprite, this.actionArguments);
    } catch (error) {
      node.flags &= ~Flag.HasAction;
      this.raise(error, `${sprite.constructor.name}.action()`);
    }
  }
}

const isBusy = (system: System): boolean => system.busy === true;

function drain(work: (() => void)[]): void {
  if (work.length === 0) return;
  for (const each of work) each();
  work.length = 0;
}
