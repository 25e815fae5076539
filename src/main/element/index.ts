import {
  type Animation,
  createStage,
  play,
  type Run,
  type SpriteHandle,
  SpriteThreadError,
  type Stage,
  type StageOptions,
} from '../index.js';
import {
  ART_ATTRIBUTES,
  type Art,
  chooseAnimation,
  loadArt,
  PLAY_ATTRIBUTES,
  playOptions,
  read,
  STAGE_ATTRIBUTES,
  sceneAround,
} from './attributes.js';
import { Memo } from './memo.js';

const STYLE =
  ':host{display:block}:host([src]){display:inline-block}:host([hidden]){display:none}div{height:100%;min-height:inherit}';

// A server has no HTMLElement, and must still be able to import this.
const Base: typeof HTMLElement = globalThis.HTMLElement ?? Object;

/** `<sprite-stage>`: a stage that lives while it is in a document, and plays the art that `src` names. */
export class SpriteStageElement extends Base {
  static readonly observedAttributes = [...ART_ATTRIBUTES, ...PLAY_ATTRIBUTES, ...STAGE_ATTRIBUTES, 'paused'];

  /** Options that no attribute can give, such as `worker`. Set them before the element is in a document. */
  declare options?: Omit<StageOptions, 'signal' | 'share'>;
  /** Null until the `ready` event, and after a failure. */
  stage: Stage | null = null;
  /** The sprite that shows `src`, and its animation. */
  sprite: SpriteHandle | null = null;
  run: Run | null = null;

  readonly #container = document.createElement('div');
  /** The element's children, which are shown only in place of a stage that failed. */
  readonly #fallback = document.createElement('slot');
  readonly #art = new Memo<Promise<Art>>();
  readonly #stage = new Memo<Promise<Stage>>();
  readonly #playing = new Memo<void>();
  #ready: Promise<Stage> | undefined;
  #queued = false;
  #changes = 0;

  constructor() {
    super();
    const root = this.attachShadow({ mode: 'open' });
    // Unlike a <style>, this needs nothing of a Content Security Policy.
    const styles = new CSSStyleSheet();
    styles.replaceSync(STYLE);
    root.adoptedStyleSheets = [styles];
    root.append(this.#container);
  }

  /** The stage, once it shows what the attributes now say. Rejects with `aborted` outside a document. */
  get ready(): Promise<Stage> {
    return this.#ready ?? this.#refresh();
  }

  connectedCallback(): void {
    this.#refresh();
  }

  disconnectedCallback(): void {
    this.#refresh();
  }

  attributeChangedCallback(): void {
    this.#refresh();
  }

  /** Waits for a microtask, so that a move in the DOM, or several changes at once, keep what they can. */
  #refresh(): Promise<Stage> {
    if (this.#queued) return this.ready;
    this.#queued = true;
    const change = ++this.#changes;
    const overtaken = (): boolean => change !== this.#changes;
    this.#ready = Promise.resolve()
      .then(() => {
        this.#queued = false;
        return this.#apply(overtaken);
      })
      .catch((error) => {
        if (overtaken()) return this.ready;
        this.#end(error);
        throw error;
      });
    this.#ready.catch(() => {});
    return this.#ready;
  }

  async #apply(overtaken: () => boolean): Promise<Stage> {
    if (!this.isConnected) throw new SpriteThreadError('aborted', '<sprite-stage> is not in a document.');
    const source = read(this, ART_ATTRIBUTES);
    const playing = read(this, PLAY_ATTRIBUTES);
    let animation: Animation | undefined;
    if (source.src) {
      const art = await this.#art.for(source, async (signal) => {
        // The scene's size depends on the art, so a stage that is never shown loads it into the same worker.
        const { worker } = this.options ?? {};
        const unseen = { worker, signal, share: true, renderer: 'canvas2d', autoStart: false } as const;
        return loadArt(await createStage(document.createElement('div'), unseen), source);
      });
      if (overtaken()) return this.ready;
      animation = chooseAnimation(art, playing);
    } else this.#art.drop();

    const scene = animation && { ...sceneAround(animation), fit: 'contain' as const };
    const options = { ...scene, ...this.options, ...read(this, STAGE_ATTRIBUTES), share: true };
    const stage = await this.#stage.for(options, (signal) => this.#open({ ...options, signal }));
    if (overtaken()) return this.ready;

    const fresh = stage !== this.stage;
    this.stage = stage;
    if (fresh) this.#playing.drop();
    this.#playing.for([source, playing], (signal) => {
      if (!animation) return;
      const centred = { x: stage.width / 2, y: stage.height / 2, anchorX: 0.5, anchorY: 0.5 };
      const sprite = stage.add({ ...centred, image: animation.frames[0] });
      signal.onabort = () => {
        sprite.destroy();
        this.sprite = this.run = null;
      };
      this.sprite = sprite;
      if (animation.frames.length > 1) this.run = sprite.run(play(animation, playOptions(playing)));
    });
    if (!this.sprite?.destroyed) this.sprite?.set({ paused: this.hasAttribute('paused') });
    if (fresh) this.dispatchEvent(new CustomEvent('ready', { detail: stage }));
    return stage;
  }

  async #open(options: StageOptions): Promise<Stage> {
    this.stage = null;
    this.#playing.drop();
    this.#fallback.replaceWith(this.#container);
    const stage = await createStage(this.#container, options);
    stage.on('error', (error) => {
      if (!stage.destroyed) return this.#report(error);
      this.#ready = Promise.reject(error);
      this.#ready.catch(() => {});
      this.#end(error);
    });
    return stage;
  }

  /** The next change of an attribute, or the next time in a document, starts afresh. */
  #end(reason: SpriteThreadError): void {
    this.#playing.drop();
    this.#stage.drop();
    this.#art.drop();
    this.stage = null;
    if (!this.isConnected) return;
    this.#container.replaceWith(this.#fallback);
    this.#report(reason);
  }

  #report(error: SpriteThreadError): void {
    const event = new ErrorEvent('error', { error, message: error.message, cancelable: true });
    if (this.dispatchEvent(event)) console.error(error);
  }
}

// Hot reload runs this file again.
if (globalThis.customElements && !customElements.get('sprite-stage')) {
  customElements.define('sprite-stage', SpriteStageElement);
}

declare global {
  interface HTMLElementTagNameMap {
    'sprite-stage': SpriteStageElement;
  }
}
