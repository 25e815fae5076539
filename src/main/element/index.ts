import { warnOnce } from '../../shared/warnings.js';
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
  isOn,
  loadArt,
  loopOf,
  PLAY_ATTRIBUTES,
  playOptions,
  read,
  STAGE_ATTRIBUTES,
  sceneAround,
} from './attributes.js';
import { Memo } from './memo.js';

const STYLE =
  ':host{display:block}:host([src]){display:inline-block}:host([hidden]){display:none}div{height:100%;min-height:inherit}';

type ElementOptions = Omit<StageOptions, 'signal' | 'share'>;

/** Equal for options that are written inline and have not changed. */
const describe = (options?: ElementOptions): string => JSON.stringify([options, !options?.worker]);

// A server has no HTMLElement, and must still be able to import this.
const Base: typeof HTMLElement = globalThis.HTMLElement ?? Object;

/** `<sprite-stage>`: a stage that lives while it is in a document, and plays the art that `src` names. */
export class SpriteStageElement extends Base {
  static readonly observedAttributes = [...ART_ATTRIBUTES, ...PLAY_ATTRIBUTES, ...STAGE_ATTRIBUTES, 'paused'];

  /** Options that no attribute can give, such as `worker`. A changed value makes a new stage; a new function, `background` or `label` does not. */
  declare options?: ElementOptions;
  /** Reflects the attribute, which is endless when it is absent. */
  declare loop?: boolean | number | 'auto';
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
  readonly #settings = new Memo<void>();
  readonly #playing = new Memo<void>();
  #options: ElementOptions | undefined;
  /** The first that was given. Art and stage must share a worker, though each render may bring a new function. */
  #worker: StageOptions['worker'];
  #ready: Promise<Stage> | undefined;
  #queued = false;
  #changes = 0;

  constructor() {
    super();
    this.attachShadow({ mode: 'open' }).append(this.#container);
    this.#adoptStyles();
    // What was set before the element was defined hides the accessors.
    for (const name of ['options', 'loop']) {
      const own = Object.getOwnPropertyDescriptor(this, name);
      if (own && Reflect.deleteProperty(this, name)) Reflect.set(this, name, own.value);
    }
  }

  // Frameworks set a property only where there is one, and otherwise write the value out as an attribute. These are
  // typed as fields, so that a subclass may give them values of its own.
  static {
    Object.defineProperties(SpriteStageElement.prototype, {
      options: {
        configurable: true,
        get(this: SpriteStageElement) {
          return this.#options;
        },
        set(this: SpriteStageElement, options: ElementOptions | undefined) {
          const changed = describe(options) !== describe(this.#options);
          this.#options = options;
          if (changed && this.isConnected) this.#refresh();
        },
      },
      loop: {
        configurable: true,
        get(this: SpriteStageElement) {
          return loopOf(this.getAttribute('loop') ?? '');
        },
        set(this: SpriteStageElement, loop: unknown) {
          if (loop === undefined || loop === null) this.removeAttribute('loop');
          else this.setAttribute('loop', `${loop}`);
        },
      },
    });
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

  /** @internal */
  adoptedCallback(): void {
    this.#adoptStyles();
  }

  /** Unlike a <style>, a sheet needs nothing of a Content Security Policy, but it serves only one document. */
  #adoptStyles(): void {
    const { defaultView } = this.ownerDocument;
    // A test's DOM, such as jsdom, may lack constructed sheets.
    if (!defaultView?.CSSStyleSheet.prototype.replaceSync) return;
    const styles = new defaultView.CSSStyleSheet();
    styles.replaceSync(STYLE);
    (this.shadowRoot as ShadowRoot).adoptedStyleSheets = [styles];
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
    if (this.hasAttribute('options'))
      warnOnce(
        '<sprite-stage> takes options as a property. Import spritethread/element before rendering it.',
      );
    for (const name of ['signal', 'share']) {
      if (name in Object(this.options))
        warnOnce(`<sprite-stage> has no option "${name}". It sets that itself.`);
    }
    this.#worker = this.options?.worker && (this.#worker ?? this.options.worker);
    const worker = this.#worker;
    const source = read(this, ART_ATTRIBUTES);
    const playing = read(this, PLAY_ATTRIBUTES);
    let animation: Animation | undefined;
    if (source.src) {
      const art = await this.#art.for([source, !worker], async (signal) => {
        // The scene's size depends on the art, so a stage that is never shown loads it into the same worker.
        const unseen = { worker, signal, share: true, renderer: 'canvas2d', autoStart: false } as const;
        return loadArt(await createStage(document.createElement('div'), unseen), source);
      });
      if (overtaken()) return this.ready;
      animation = chooseAnimation(art, playing);
    } else this.#art.drop();

    const scene = animation && { ...sceneAround(animation), fit: 'contain' as const };
    const options = { ...scene, ...this.options, ...read(this, STAGE_ATTRIBUTES), worker, share: true };
    const { background = null, label = null, ...fixed } = options;
    const stage = await this.#stage.for([fixed, !worker], (signal) => this.#open({ ...options, signal }));
    if (overtaken()) return this.ready;
    this.#settings.for([background, label], () => stage.set({ background, label }));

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
    if (!this.sprite?.destroyed) this.sprite?.set({ paused: isOn(this.getAttribute('paused')) });
    if (fresh) this.dispatchEvent(new CustomEvent('ready', { detail: stage }));
    return stage;
  }

  async #open(options: StageOptions): Promise<Stage> {
    this.stage = null;
    this.#settings.drop();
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
    this.#worker = undefined;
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
