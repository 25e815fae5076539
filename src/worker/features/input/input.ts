import type { Point } from '../../../shared/events.js';
import { type GamepadState, type Input, type InputState, Kind, kindsFor } from '../../../shared/input.js';
import type { Loop } from '../../host/loop.js';
import { dispatch } from '../../scene/events.js';
import type { Node } from '../../scene/node.js';
import type { Scene, System } from '../../scene/scene.js';
import { withChangesQueued } from '../../scene/tree.js';
import { Held } from './held.js';
import { Pointer } from './pointer.js';
import { Wants } from './wants.js';

const PRIMARY = 'primary';

/** What moves the camera with input that sprites hear too. */
export interface Gestures {
  readonly kinds: number;
  /** Unless it is empty, it shows in place of any sprite's. */
  readonly cursor: string;
  /** Hears of a press after the sprites, when it is known what that holds, and of all else before them. */
  hear(input: Input, pointer?: Pointer): void;
}

/** Delivers one scene's input, and keeps the page told of which kinds it wants. */
export class InputSystem implements System {
  readonly keys = new Held();
  /** By index. */
  readonly gamepads: (GamepadState | null | undefined)[] = [];
  /** For each, a bit for the buttons that were pressed since the last tick. */
  readonly gamepadTaps: number[] = [];
  primary: (Point & { down: boolean }) | null = null;
  gestures: Gestures | null = null;
  tell: ((state: InputState) => void) | undefined;
  /** What runs the scene's ticks. */
  loop: Pick<Loop, 'running' | 'ticking'> | undefined;
  #wasRunning = false;
  readonly #buttons = new Held();
  /** The kinds that code has polled for. Nothing says when it stops, so they are wanted for good. */
  #polled = 0;
  readonly #wants: Wants;
  #told: InputState = { kinds: 0, since: 0, cursor: '' };
  /** The page may believe something else than it was told. */
  #retell = false;
  #seenVersion = -1;
  readonly #queue: Input[] = [];
  readonly #pointers = new Map<number, Pointer>();
  /** The pointer that was last pressed or released, which a double click or a context menu comes from. */
  #lastUsed: Pointer | undefined;
  readonly #scene: Scene;

  constructor(scene: Scene) {
    this.#scene = scene;
    this.#wants = new Wants(scene);
  }

  get pointer(): Readonly<Point & { down: boolean }> | null {
    const { primary } = this;
    const wasTapped = primary && !primary.down && this.#buttons.has(PRIMARY, this.#scene.acting);
    return wasTapped ? { ...primary, down: true } : primary;
  }

  interactiveChanged(node: Node): void {
    this.#wants.update(node);
  }

  poll(kinds: number): this {
    if (kinds & ~this.#polled) this.#scene.host.wake();
    this.#polled |= kinds;
    return this;
  }

  receive(input: Input): void {
    const last = this.#queue.at(-1);
    const isMove = input.type === 'pointermove' && !input.silent;
    if (isMove && last?.type === input.type && last.fields.pointerId === input.fields.pointerId)
      this.#queue.pop();
    this.#queue.push(input);
    // The page took a listener on trust that is gone already.
    if (!input.silent && kindsFor(input.type) & ~this.#told.kinds) this.#retell = true;
  }

  deliverInput(): void {
    // A tap waits for the next tick, but not through a pause.
    const running = this.loop?.running ?? false;
    if (running !== this.#wasRunning) this.#forgetTaps();
    this.#wasRunning = running;
    if (this.#queue.length > 0) for (const input of this.#queue.splice(0)) this.#deliver(input);
    if (running ? !this.loop?.ticking : !this.#scene.busy) this.#forgetTaps();
  }

  afterActions(): void {
    this.#forgetTaps();
    if (this.#pointers.size > 0) this.#pointers.forEach(drag);
  }

  afterDraw(): void {
    const scene = this.#scene;
    const pointers = this.#pointers;
    const told = this.#told;
    const changed = this.#seenVersion !== scene.version;
    // The version stands still from a scene's first change until its draw.
    this.#seenVersion = scene.changed ? -1 : scene.version;
    const kinds = this.#wants.kinds | this.#polled | (this.gestures?.kinds ?? 0);
    let cursor = '';
    if (this.#wants.kinds & Kind.Move) {
      if (changed) withChangesQueued(this.#refresh);
      for (const pointer of pointers.values()) cursor = pointer.cursor || cursor;
    }
    cursor = this.gestures?.cursor || cursor;
    // What is known of input that is no longer forwarded would go stale.
    if (told.kinds & ~kinds & Kind.Press) {
      pointers.clear();
      this.#lastUsed = undefined;
    }
    if (!this.#retell && kinds === told.kinds && cursor === told.cursor) return;
    this.#retell = false;
    this.#told = { kinds, cursor, since: kinds & ~told.kinds ? Date.now() : told.since };
    this.tell?.(this.#told);
  }

  readonly #refresh = (): void => {
    for (const pointer of this.#pointers.values()) pointer.refresh();
  };

  #forgetTaps(): void {
    this.keys.forgetTaps();
    this.#buttons.forgetTaps();
    this.gamepadTaps.fill(0);
  }

  #deliver(input: Input): void {
    const { type } = input;
    if (type.startsWith('gamepad')) {
      this.#deliverGamepad(input);
      return;
    }
    if (type !== 'pointerdown' && !input.silent) this.gestures?.hear(input);
    if (type.startsWith('key')) this.#deliverKey(input);
    else if (type.startsWith('pointer')) this.#deliverPointer(input);
    else this.#deliverGesture(input);
  }

  #deliverKey(input: Input): void {
    const { type, fields } = input;
    this.keys.set(fields.code || fields.key, type === 'keydown', fields.key.toLowerCase());
    this.#broadcast(input);
  }

  #deliverGamepad(input: Input): void {
    const { pad } = input.fields;
    this.gamepadTaps[pad] |= (input.gamepad?.held ?? 0) & ~(this.gamepads[pad]?.held ?? 0);
    this.gamepads[pad] = input.gamepad;
    this.#broadcast(input);
  }

  #broadcast({ type, fields, silent }: Input): void {
    if (silent) return;
    for (const node of this.#wants.audience) if (!node.destroyed) dispatch(node, type, fields, false);
  }

  #deliverPointer(input: Input): void {
    const { type, fields } = input;
    const { pointerId, x, y } = fields;
    const ends = type === 'pointerup' || type === 'pointercancel';
    const pointer = this.#pointers.get(pointerId) ?? new Pointer(this.#scene);
    if (fields.isPrimary) {
      const at = (type === 'pointercancel' && this.primary) || { x, y };
      this.primary = { ...at, down: !ends && fields.buttons > 0 };
      this.#buttons.set(PRIMARY, this.primary.down);
    }
    if (type !== 'pointermove') this.#lastUsed = pointer;
    pointer.handle(input);
    if (type === 'pointerdown') this.gestures?.hear(input, pointer);
    if (pointer.idle) this.#pointers.delete(pointerId);
    else this.#pointers.set(pointerId, pointer);
  }

  /** A turn of the wheel, a double click or a request for a menu. The DOM may not say which pointer's it is. */
  #deliverGesture(input: Input): void {
    const { type } = input;
    const pointer = type === 'wheel' ? undefined : this.#lastUsed;
    if (pointer && type === 'dblclick') {
      pointer.repeatClick();
      return;
    }
    pointer?.forgoClick();
    new Pointer(this.#scene).raiseAt({ ...input, fields: { ...pointer?.input.fields, ...input.fields } });
  }
}

const drag = (pointer: Pointer): void => pointer.drag();
