import { checkNumber, checkType } from '../../shared/checks.js';
import type { Undeclared } from '../../shared/declared-events.js';
import type { SpriteThreadError } from '../../shared/errors.js';
import type { Input } from '../../shared/input.js';
import { warnOfUnknownOptions } from '../../shared/warnings.js';
import { addAwaitedFeatures } from '../features/awaited.js';
import { Loader } from '../features/images/loader.js';
import { inputOf } from '../features/input/queries.js';
import type { Node } from '../scene/node.js';
import { wantedUrlOf, writeImage } from '../scene/props.js';
import { Scene } from '../scene/scene.js';
import { checkPadIndex } from './gamepad.js';
import { headlessAssets } from './headless/asset-host.js';
import { baseUrlOf } from './headless/disk.js';
import { SimulatedGamepad } from './headless/gamepad.js';
import { SimulatedKeyboard } from './headless/keyboard.js';
import { SimulatedPointer } from './headless/pointer.js';
import { headlessReferences } from './headless/references.js';
import { addScriptFeatures } from './script-features.js';
import { Stage } from './stage.js';

export interface SceneOptions {
  width?: number;
  height?: number;
  /** The folder or URL that files are named from. By default the working directory. */
  base?: string | URL;
  /** As for a user who has asked for less motion. */
  reducedMotion?: boolean;
}

const MOUSE_ID = 1;

/** A stage with no canvas and no page, for testing sprites under Node. Its input arrives in the next `step`. */
export class HeadlessStage<Events extends object = Undeclared> extends Stage<Events> {
  readonly keyboard: SimulatedKeyboard = new SimulatedKeyboard((input) => this.#receive(input));
  readonly mouse: SimulatedPointer = this.#newPointer(MOUSE_ID, 'mouse', () => true);
  readonly #fingers = new Map<number, SimulatedPointer>();
  readonly #pads: SimulatedGamepad[] = [];
  readonly #errors: SpriteThreadError[];
  #hasHadInput = false;
  /** The steps so far stand in for the page's clock, which gives a swipe its speed. */
  #time = 0;

  /** @internal */
  constructor(width: number, height: number, base: string) {
    const errors: SpriteThreadError[] = [];
    const ignore = (): undefined => undefined;
    const host = { wake: ignore, ...headlessReferences() };
    super(
      new Scene({ ...host, raise: (error) => errors.push(error) }),
      new Loader(headlessAssets(base), base),
    );
    this.scene.stage = this;
    this.#errors = errors;
    this.scene.resize(width, height);
  }

  /** The same finger for the same number. */
  finger(index = 0): SimulatedPointer {
    checkNumber('A finger', index, 0);
    const isAlone = (): boolean => ![...this.#fingers.values()].some((finger) => finger.isDown);
    const finger = this.#fingers.get(index) ?? this.#newPointer(MOUSE_ID + 1 + index, 'touch', isAlone);
    this.#fingers.set(index, finger);
    return finger;
  }

  /** Works the gamepad that `gamepad(index)` reads. */
  pad(index = 0): SimulatedGamepad {
    checkPadIndex(index);
    this.#pads[index] ??= new SimulatedGamepad(index, (input) => this.#receive(input));
    return this.#pads[index];
  }

  /** One tick of exactly `ms`. Afterwards it throws the first error that would have gone to the page, if any. */
  step(ms: number): void {
    checkNumber('ms', ms, 0);
    this.#time += ms;
    this.scene.advance(ms);
    this.scene.prepareQuery();
    // Sprites may have moved under a pointer that has not.
    if (this.#hasHadInput) inputOf(this.scene).afterDraw();
    const [error] = this.#errors.splice(0);
    if (error) throw error;
  }

  /** Loads the images that sprites on the stage name by URL. No time passes. */
  async flush(): Promise<void> {
    const nodes = [this.scene.root];
    for (const node of nodes) for (const child of node.group?.children ?? []) nodes.push(child);
    await Promise.all(nodes.map((node) => this.#loadImageOf(node)));
  }

  async #loadImageOf(node: Node): Promise<void> {
    const url = wantedUrlOf(node);
    if (url === undefined) return;
    const frame = await this.loadImage(url);
    if (wantedUrlOf(node) === url) writeImage(node, frame);
  }

  #newPointer(id: number, type: 'mouse' | 'touch', isAlone: () => boolean): SimulatedPointer {
    const send = (input: Input): void => this.#receive(input);
    return new SimulatedPointer({ send, modifiers: () => this.keyboard.modifiers, isAlone }, id, type);
  }

  #receive(input: Input): void {
    this.#hasHadInput = true;
    inputOf(this.scene).receive({ ...input, time: this.#time });
  }
}

export function createScene<Events extends object = Undeclared>(
  options: SceneOptions = {},
): HeadlessStage<Events> {
  warnOfUnknownOptions('createScene', options, ['width', 'height', 'base', 'reducedMotion']);
  const { width = 800, height = 600, base = '.', reducedMotion = false } = options;
  checkNumber('width', width, 0);
  checkNumber('height', height, 0);
  checkType('reducedMotion', reducedMotion, 'boolean');
  addScriptFeatures();
  addAwaitedFeatures();
  const stage = new HeadlessStage<Events>(width, height, baseUrlOf(base));
  stage.scene.reducedMotion = reducedMotion;
  return stage;
}
