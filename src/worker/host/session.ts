import { type Color, packColor } from '../../shared/color.js';
import type { SpriteThreadError } from '../../shared/errors.js';
import { type Notice, NoticeKind, type StageSetup, type View } from '../../shared/protocol.js';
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
import { destroy, withChangesQueued } from '../scene/tree.js';
import { Client } from './client.js';
import { Display } from './display.js';
import { PAGE_IDS } from './handles.js';
import { Loop } from './loop.js';
import { NamedImages } from './named-images.js';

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
  readonly id: number;
  readonly scripting: Scripting | undefined;
  readonly assets: AssetHost;
  /** What relative URLs resolve against. */
  readonly baseUrl: string;
  readonly referrer: Referrer;
  /** What features keep for this stage, to free when it closes. */
  readonly resources: Resource[] = [];
  readonly page: Client;
  /** The page, and the threads that it has connected. */
  readonly clients: Client[] = [];
  /** The one whose commands are being applied. */
  sender: Client | undefined;
  readonly display: Display;
  readonly loop: Loop;
  readonly namedImages: NamedImages = new NamedImages(this);
  /** Work that will change the picture, which a flush waits for. */
  readonly loading = new Set<Promise<unknown>>();
  /** Buffers that commands brought and have finished with, to go back to their sender. */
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
    this.id = setup.id;
    this.scripting = scripting;
    this.assets = assets;
    this.baseUrl = setup.baseUrl;
    this.referrer = setup.referrer ?? { url: setup.baseUrl, policy: '' };
    this.resources.push(this.namedImages);
    this.scene.stage = scripting?.createStage(this);
    this.display = new Display(this.scene, selection.renderer, setup.background);
    this.display.beforeDraw = () => this.#repaintChangedFrames();
    this.loop = new Loop(this.scene, this.display, this, setup.runsHidden);
    this.page = new Client(this, 0, PAGE_IDS, deliver);
    this.clients.push(this.page);
    assignProps(this.scene.root, { sampling: setup.sampling });
    this.setView(setup.view);
    if (setup.autoStart) this.loop.start();
  }

  /** Runs `work`, which applies a client's commands, and then does what they may have made necessary. */
  applying<Result>(sender: Client, work: () => Result): Result {
    const { loop } = this;
    const began = performance.now();
    this.drewInPacket = false;
    this.sender = sender;
    const result = work();
    this.sender = undefined;
    // The canvas is shown as this task ends, and must then hold all of the packet, not the part before a flush.
    if (this.drewInPacket) this.display.draw();
    if (!loop.ticking) this.refreshEnded(false);
    loop.wake();
    loop.busy += performance.now() - began;
    return result;
  }

  refreshEnded(ticking: boolean): void {
    for (let i = 0; i < this.clients.length; i++) this.clients[i].report.refreshEnded(ticking);
  }

  /** Tells a batch's new count to the clients that hold it. */
  resizeReporter(node: Node): (count: number) => void {
    return (count) => {
      for (const { handles, report } of this.clients) {
        const id = handles.idOf(node);
        if (id) report.post([NoticeKind.Resized, id, count], `count ${id}`);
      }
    };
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
    for (const client of [...this.clients]) client.close();
    withChangesQueued(() => groupOf(this.scene.root).children.forEach(destroy));
    for (const node of [this.scene.root, this.scene.camera]) node.runs?.cancelAll();
    this.display.destroy();
    for (const resource of this.resources) resource.release();
  }

  get suspended(): boolean {
    return this.loop.suspended;
  }

  holdFlush(work: Promise<unknown>): void {
    const forget = (): boolean => this.loading.delete(settled);
    const settled = work.then(forget, forget);
    this.loading.add(settled);
  }

  wake(): void {
    this.loop?.wake();
  }

  /** A command's failure is its sender's alone. The scene's own are the page's, and the other clients get copies. */
  raise(error: SpriteThreadError, sender?: Client): void {
    if (sender) sender.tellOf(error, false);
    else for (const client of this.clients) client.tellOf(error, client !== this.page);
  }

  destroyed(node: Node): void {
    for (let i = 0; i < this.clients.length; i++) this.clients[i].handles.destroyed(node);
  }

  reference(node: Node): unknown {
    return this.page.handles.reference(node);
  }

  nodeById(id: number, clientId = 0): Node | undefined {
    return this.clients.find((client) => client.id === clientId)?.handles.get(id);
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
    frame?.unloaded ||
      frame?.scalable ||
      look?.items ||
      extras.particles ||
      extras.trail ||
      extras.tilemap ||
      extras.spans,
  );
}
