import type { Point } from '../../../shared/events.js';
import { type Input, type InputState, Kind, kindsFor } from '../../../shared/input.js';
import { dispatch } from '../../scene/events.js';
import type { Node } from '../../scene/node.js';
import type { Scene, System } from '../../scene/scene.js';
import { withChangesQueued } from '../../scene/tree.js';
import { Pointer } from './pointer.js';
import { Wants } from './wants.js';

/** Delivers one scene's input, and keeps the page told of which kinds it wants. */
export class InputSystem implements System {
  /** The key of each code that is down. */
  readonly keys = new Map<string, string>();
  primary: (Point & { down: boolean }) | null = null;
  tell: ((state: InputState) => void) | undefined;
  /** The kinds that code has polled for. Nothing says when it stops, so they are wanted for good. */
  private polled = 0;
  private readonly wants: Wants;
  private told: InputState = { kinds: 0, since: 0, cursor: '' };
  /** The page may believe something else than it was told. */
  private retell = false;
  private seenVersion = -1;
  private readonly queue: Input[] = [];
  private readonly pointers = new Map<number, Pointer>();

  constructor(private readonly scene: Scene) {
    this.wants = new Wants(scene);
    scene.systems.push(this);
  }

  interactiveChanged(node: Node): void {
    this.wants.update(node);
  }

  poll(kinds: number): this {
    if (kinds & ~this.polled) this.scene.host.wake();
    this.polled |= kinds;
    return this;
  }

  receive(input: Input): void {
    const last = this.queue.at(-1);
    const isMove = input.type === 'pointermove';
    if (isMove && last?.type === input.type && last.fields.pointerId === input.fields.pointerId)
      this.queue.pop();
    this.queue.push(input);
    // The page took a listener on trust that is gone already.
    if (kindsFor(input.type) & ~this.told.kinds) this.retell = true;
  }

  deliverInput(): void {
    if (this.queue.length === 0) return;
    for (const input of this.queue.splice(0)) {
      if (input.type.startsWith('key')) this.deliverKey(input);
      else this.deliverPointer(input);
    }
  }

  afterActions(): void {
    if (this.pointers.size > 0) this.pointers.forEach(drag);
  }

  afterDraw(): void {
    const { scene, pointers, told } = this;
    const changed = this.seenVersion !== scene.version;
    // The version stands still from a scene's first change until its draw.
    this.seenVersion = scene.changed ? -1 : scene.version;
    const kinds = this.wants.kinds | this.polled;
    let cursor = '';
    if (this.wants.kinds & Kind.Move) {
      if (changed) withChangesQueued(this.refresh);
      for (const pointer of pointers.values()) cursor = pointer.cursor || cursor;
    }
    // What is known of input that is no longer forwarded would go stale.
    if (told.kinds & ~kinds & Kind.Key) this.keys.clear();
    if (told.kinds & ~kinds & Kind.Press) pointers.clear();
    if (!this.retell && kinds === told.kinds && cursor === told.cursor) return;
    this.retell = false;
    this.told = { kinds, cursor, since: kinds & ~told.kinds ? Date.now() : told.since };
    this.tell?.(this.told);
  }

  private readonly refresh = (): void => {
    for (const pointer of this.pointers.values()) pointer.refresh();
  };

  private deliverKey({ type, fields }: Input): void {
    const code = fields.code || fields.key;
    if (type === 'keyup') this.keys.delete(code);
    else this.keys.set(code, fields.key.toLowerCase());
    for (const node of this.wants.keyListeners) if (!node.destroyed) dispatch(node, type, fields, false);
  }

  private deliverPointer(input: Input): void {
    const { type, fields } = input;
    const { pointerId, x, y } = fields;
    const ends = type === 'pointerup' || type === 'pointercancel';
    const pointer = this.pointers.get(pointerId) ?? new Pointer(this.scene);
    if (fields.isPrimary) {
      const at = (type === 'pointercancel' && this.primary) || { x, y };
      this.primary = { ...at, down: !ends && fields.buttons > 0 };
    }
    if (type === 'wheel' || (ends && fields.pointerType === 'touch')) this.pointers.delete(pointerId);
    else this.pointers.set(pointerId, pointer);
    pointer.handle(input);
  }
}

const drag = (pointer: Pointer): void => pointer.drag();
