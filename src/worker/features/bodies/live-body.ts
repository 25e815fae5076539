import type { BodyMotion, LiveBody } from '../../../shared/bodies.js';
import { fail } from '../../../shared/errors.js';
import type { Node } from '../../scene/node.js';
import type { BodyState } from './body.js';
import { checkField, LARGEST, MOTION_FIELDS } from './body-fields.js';

/** A body as users' code sees it: writes are checked, and wake it. */
class BodyAccessors {
  readonly #body: BodyState;

  constructor(body: BodyState) {
    this.#body = body;
  }

  static {
    for (const field of MOTION_FIELDS) {
      if (field in BodyAccessors.prototype) continue;
      Object.defineProperty(BodyAccessors.prototype, field, {
        get(this: BodyAccessors) {
          return this.#body[field];
        },
        set(this: BodyAccessors, value: unknown) {
          const body = this.#body;
          if (value === body[field]) return;
          checkField(field, value);
          (body as Record<keyof BodyMotion, unknown>)[field] = value;
          body.stir();
        },
      });
    }
  }

  // As on a `Sprite`, those that actions write in every tick pass their value to nothing, which would box it.

  get vx(): number {
    return this.#body.vx;
  }
  set vx(value: number) {
    const body = this.#body;
    if (value === body.vx) return;
    if (!(Number.isFinite(value) && Math.abs(value) <= LARGEST)) checkField('vx', value);
    body.vx = value;
    body.stir();
  }
  get vy(): number {
    return this.#body.vy;
  }
  set vy(value: number) {
    const body = this.#body;
    if (value === body.vy) return;
    if (!(Number.isFinite(value) && Math.abs(value) <= LARGEST)) checkField('vy', value);
    body.vy = value;
    body.stir();
  }

  get onGround(): boolean {
    return this.#body.onGround;
  }
  get onCeiling(): boolean {
    return this.#body.onCeiling;
  }
  get onWall(): -1 | 0 | 1 {
    return this.#body.onWall;
  }
}

export function liveBodyOf(node: Node): LiveBody {
  const body = node.extras.body as BodyState | null;
  if (!body) fail('invalid-value', 'This sprite has no body. Give it one first, with set({ body: {} }).');
  body.live ??= new BodyAccessors(body) as unknown as LiveBody;
  return body.live;
}
