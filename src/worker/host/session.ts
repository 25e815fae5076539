import { type Color, packColor } from '../../shared/color.js';
import { fail, type SpriteThreadError } from '../../shared/errors.js';
import {
  errorToWire,
  Id,
  type Notice,
  NoticeKind,
  type StageSetup,
  type View,
} from '../../shared/protocol.js';
import type { AssetHost } from '../assets/asset-host.js';
import type { Referrer } from '../assets/requests.js';
import { webFonts } from '../assets/web-fonts.js';
import type { Selection } from '../render/select.js';
import type { Resource } from '../scene/group.js';
import { groupOf } from '../scene/group.js';
import { repaint } from '../scene/look.js';
import { Flag, type Node } from '../scene/node.js';
import { assignProps } from '../scene/props.js';
import { Scene, type SceneHost } from '../scene/scene.js';
import { destroy, move, withChangesQueued } from '../scene/tree.js';
import { CommandQueue } from './command-queue.js';
import { Display } from './display.js';
import { Handles } from './handles.js';
import { Loop } from './loop.js';
import { NamedImages } from './named-images.js';
import { Report } from './report.js';

/** How a worker with users' code shows the scene to that code. */
export interface Scripting {
  readonly classNames: string[];
  createStage(session: Session): object;
  readonly spriteOf: (node: Node) => object;
}

interface Surroundings {
  readonly assets: AssetHost;
  readonly deliver: (notices: Notice[]) => Promise<void>;
  readonly scripting: Scripting | undefined;
}

/** One stage of the page, as its worker runs it. */
export class Session implements SceneHost {
  readonly scene: Scene = new Scene(this);
  readonly assets: AssetHost;
  /** What relative URLs resolve against. */
  readonly baseUrl: string;
  readonly referrer: Referrer;
  /** What features keep for this stage, to free when it closes. */
  readonly resources: Resource[] = [];
  readonly commands = new CommandQueue(this);
  readonly report: Report;
  readonly handles: Handles;
  readonly display: Display;
  readonly loop: Loop;
  readonly namedImages: NamedImages = new NamedImages(this);
  /** Of the requests under way, those that can be aborted. */
  readonly aborters = new Map<number, AbortController>();
  /** Work that will change the picture, which a flush waits for. */
  readonly loading = new Set<Promise<unknown>>();
  /** Buffers that commands brought and have finished with, to go back to the page. */
  readonly spentBuffers: ArrayBuffer[] = [];
  dropped = 0;
  /** One of the commands being applied has drawn. */
  drewInPacket = false;
  #fontVersion = webFonts.version;
  #framesChanged = false;

  constructor(
    setup: StageSetup,
    readonly selection: Selection,
    { assets, deliver, scripting }: Surroundings,
  ) {
    this.assets = assets;
    this.baseUrl = setup.baseUrl;
    this.referrer = setup.referrer ?? { url: setup.baseUrl, policy: '' };
    this.resources.push(this.namedImages);
    this.scene.stage = scripting?.createStage(this);
    this.report = new Report(deliver);
    this.display = new Display(this.scene, selection.renderer, setup.background);
    this.display.beforeDraw = () => this.#repaintChangedFrames();
    this.loop = new Loop(this.scene, this.display, this.report, setup.runsHidden);
    this.handles = new Handles(setup.id, this.report, scripting?.spriteOf, (node) => {
      node.home ??= this.scene;
      if (node.home !== this.scene) fail('foreign-handle', 'That sprite belongs to another stage.');
    });
    this.handles.add(this.scene.root, Id.Root);
    this.handles.add(this.scene.camera, Id.Camera);
    assignProps(this.scene.root, { sampling: setup.sampling });
    this.setView(setup.view);
    if (setup.autoStart) this.loop.start();
  }

  /** Runs `work`, which applies commands, and then does what they may have made necessary. */
  applying<Result>(work: () => Result): Result {
    const { loop } = this;
    const began = performance.now();
    this.drewInPacket = false;
    const result = work();
    // The canvas is shown as this task ends, and must then hold all of the packet, not the part before a flush.
    if (this.drewInPacket) this.display.draw();
    if (!loop.ticking) this.report.refreshEnded(false);
    loop.wake();
    loop.busy += performance.now() - began;
    return result;
  }

  /** Makes the node behind a new handle. */
  create(id: number, parentId: number, make: (parent: Node) => Node): void {
    const parent = this.handles.get(parentId);
    if (!parent) {
      this.dropped++;
      this.report.post([NoticeKind.Destroyed, id]);
      return;
    }
    const node = make(parent);
    try {
      this.handles.add(node, id);
      if (node.destroyed) this.destroyed(node);
      else move(node, parent);
    } finally {
      if (!node.parent && !node.nextParent) destroy(node);
    }
  }

  setView(view: View): void {
    const { scene } = this;
    if (view.fontUnits && JSON.stringify(view.fontUnits) !== JSON.stringify(scene.fontUnits)) {
      scene.fontUnits = view.fontUnits;
      if (scene.usesFontUnits) this.eachNode((node) => node.look?.outdated && repaint(node));
    }
    this.display.resize(view);
    this.loop.hidden = view.hidden;
    if (this.scene.reducedMotion !== view.reducedMotion) {
      this.scene.reducedMotion = view.reducedMotion;
      this.eachNode((node) => (node.runs || node.look) && node.wake());
      this.scene.camera.wake();
    }
  }

  setBackground(color: Color | null): void {
    this.display.list.background = packColor(color ?? '#0000') ^ 0xff000000;
    this.redraw();
  }

  /** Draws afresh what may have changed with an image or a font. */
  imagesChanged(): void {
    // A text's size can be read at any time, whereas frames can wait for the draw, and then share one walk.
    if (this.#fontVersion !== webFonts.version) this.eachNode(repaintWhole);
    this.#fontVersion = webFonts.version;
    this.#framesChanged = true;
    this.scene.root.touchInside();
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
    for (const resource of this.resources) resource.release();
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

  trackImage(node: Node): void {
    this.namedImages.track(node);
  }

  #repaintChangedFrames(): void {
    if (!this.#framesChanged) return;
    this.#framesChanged = false;
    this.eachNode((node) => mayShowChangedFrame(node) && repaintWhole(node));
  }

  private eachNode(visit: (node: Node) => unknown, node = this.scene.root): void {
    visit(node);
    for (const child of node.group?.children ?? []) this.eachNode(visit, child);
  }
}

function repaintWhole(node: Node): void {
  repaint(node);
  node.touch(Flag.Restacked);
}

/** Batches and emitters have frames beside their sprite's. */
function mayShowChangedFrame({ frame, look, extras }: Node): boolean {
  return Boolean(
    frame?.unloaded || frame?.scalable || look?.items || extras.particles || extras.trail || extras.spans,
  );
}
