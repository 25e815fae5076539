import { fail, type SpriteThreadError } from '../../shared/errors.js';
import {
  errorToWire,
  Id,
  type Notice,
  NoticeKind,
  type StageSetup,
  type View,
} from '../../shared/protocol.js';
import { Stage } from '../api/stage.js';
import type { Frame } from '../assets/frame.js';
import type { Selection } from '../render/select.js';
import { groupOf } from '../scene/group.js';
import { repaint } from '../scene/look.js';
import { Flag, type Node } from '../scene/node.js';
import { setProps } from '../scene/props.js';
import type { Scene, SceneHost } from '../scene/scene.js';
import { destroy, move, withChangesQueued } from '../scene/tree.js';
import { applyCommands } from './command-reader.js';
import { type CommandContext, commands } from './commands.js';
import { Display } from './display.js';
import { Handles } from './handles.js';
import { Loop } from './loop.js';
import { Report } from './report.js';

/** One stage of the page, as its worker runs it. */
export class Session implements SceneHost {
  readonly stage: Stage;
  readonly scene: Scene;
  readonly report: Report;
  readonly handles: Handles;
  readonly display: Display;
  readonly loop: Loop;
  /** Of the requests under way, those that can be aborted. */
  readonly aborters = new Map<number, AbortController>();
  /** Work that will change the picture, which a flush waits for. */
  readonly loading = new Set<Promise<unknown>>();
  dropped = 0;
  /** A command in the batch being applied has drawn. */
  drewInPacket = false;
  private readonly imageLoads = new Map<string, Promise<Frame | null>>();

  constructor(
    setup: StageSetup,
    readonly selection: Selection,
    deliver: (notices: Notice[]) => Promise<void>,
  ) {
    this.stage = new Stage(this, setup.baseUrl);
    this.scene = this.stage.scene;
    this.report = new Report(deliver);
    this.display = new Display(this.scene, selection.renderer, setup.background);
    this.loop = new Loop(this.scene, this.display, this.report, setup.runsHidden);
    this.handles = new Handles(setup.id, this.report, (node) => {
      node.home ??= this.scene;
      if (node.home !== this.scene) fail('foreign-handle', 'That sprite belongs to another stage.');
    });
    this.handles.add(this.scene.root, Id.Root);
    this.handles.add(this.scene.camera, Id.Camera);
    setProps(this.scene.root, { sampling: setup.sampling });
    this.setView(setup.view);
    if (setup.autoStart) this.loop.start(0);
  }

  apply(words: Float64Array, values: unknown[]): void {
    const { loop } = this;
    const began = performance.now();
    this.drewInPacket = false;
    applyCommands(this, words, values);
    // The canvas is shown as this task ends, and must then hold all of the batch, not the part before a flush.
    if (this.drewInPacket) this.display.draw();
    if (!loop.ticking) this.report.refreshEnded(false);
    loop.wake();
    loop.busy += performance.now() - began;
  }

  /** Runs a named command, and answers if `request` is not 0. A command that a later one replaced is null. */
  execute(node: Node | undefined, request: number, command: unknown[] | null): void {
    if (!command) return;
    const name = command[0] as string;
    const { report, handles, aborters } = this;
    const refuse = (error: unknown): void => {
      aborters.delete(request);
      if (request) report.post([NoticeKind.Failure, request, errorToWire(error, name)]);
      else this.scene.raise(error, name);
    };
    const answer = (value: unknown): void => {
      aborters.delete(request);
      if (request) report.post([NoticeKind.Result, request, handles.toPage(value)]);
    };
    try {
      if (!node) {
        this.dropped++;
        if (request)
          fail('destroyed', 'The worker has destroyed this sprite. Listen for its "destroy" event.');
        return;
      }
      const context = new Context(this, node, request);
      const args = handles.fromPage(command.slice(1)) as never[];
      const result = commands[name](context, ...args) as PromiseLike<unknown> | undefined;
      if (typeof result?.then === 'function') Promise.resolve(result).then(answer).catch(refuse);
      else answer(result);
    } catch (error) {
      refuse(error);
    }
  }

  /** Makes the node behind a new handle. If that fails, the page learns that the handle is dead. */
  create(id: number, parentId: number, make: () => Node): void {
    const parent = this.handles.get(parentId);
    let node: Node | undefined;
    try {
      if (!parent) {
        this.dropped++;
        return;
      }
      node = make();
      this.handles.add(node, id);
      if (node.destroyed) this.destroyed(node);
      else move(node, parent);
    } finally {
      if (!node) this.report.post([NoticeKind.Destroyed, id]);
      else if (!node.parent && !node.nextParent) destroy(node);
    }
  }

  setView(view: View): void {
    this.display.resize(view);
    this.loop.hidden = view.hidden;
    if (this.scene.reducedMotion !== view.reducedMotion) {
      this.scene.reducedMotion = view.reducedMotion;
      this.eachNode((node) => (node.runs || node.look) && node.wake());
      this.scene.camera.wake();
    }
  }

  /** Draws everything afresh, because images or fonts have changed under it. */
  repaintAll(): void {
    this.eachNode((node) => {
      repaint(node);
      node.touch(Flag.Restacked);
    });
  }

  /** Asks for a draw although the scene may not have changed. */
  redraw(): void {
    this.display.stale = true;
    this.wake();
  }

  close(): void {
    this.loop.closed = true;
    for (const aborter of this.aborters.values()) aborter.abort();
    withChangesQueued(() => groupOf(this.scene.root).children.forEach(destroy));
    this.scene.camera.runs?.cancelAll();
    this.display.destroy();
    this.stage.releaseAssets();
  }

  holdFlush(work: Promise<unknown>): void {
    const forget = (): boolean => this.loading.delete(settled);
    const settled = work.then(forget, forget);
    this.loading.add(settled);
  }

  wake(): void {
    this.loop?.wake();
  }

  raise(error: SpriteThreadError): void {
    if (this.report.hasRoom()) this.report.post([NoticeKind.Error, 0, errorToWire(error, '')]);
  }

  destroyed(node: Node): void {
    this.handles.release(node.id);
    this.report.post([NoticeKind.Destroyed, node.id]);
  }

  reference(node: Node): unknown {
    return this.handles.reference(node);
  }

  nodeById(id: number): Node | undefined {
    return this.handles.get(id);
  }

  loadImage(url: string, done: (frame: Frame | null) => void): void {
    // A thousand sprites that name one missing file raise one error.
    let load = this.imageLoads.get(url);
    if (!load) {
      load = this.stage
        .loadImage(url)
        .catch((error) => void this.scene.raise(error, url))
        .then((frame) => (this.imageLoads.delete(url) && frame) || null);
      this.imageLoads.set(url, load);
      this.holdFlush(load);
    }
    load.then(done);
  }

  private eachNode(visit: (node: Node) => unknown, node = this.scene.root): void {
    visit(node);
    for (const child of node.group?.children ?? []) this.eachNode(visit, child);
  }
}

class Context implements CommandContext {
  readonly scene: Scene;

  constructor(
    readonly session: Session,
    readonly node: Node,
    private readonly request: number,
  ) {
    this.scene = session.scene;
  }

  get signal(): AbortSignal {
    const { aborters } = this.session;
    const aborter = aborters.get(this.request) ?? new AbortController();
    aborters.set(this.request, aborter);
    return aborter.signal;
  }

  readonly progress = (value: unknown): void => {
    const { report, handles } = this.session;
    report.post([NoticeKind.Progress, this.request, handles.toPage(value)], this.request);
  };
}
