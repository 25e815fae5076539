import type { ActionOf } from '../../../shared/actions/index.js';
import { fail, show } from '../../../shared/errors.js';
import { Effect, MAX, NAMED_PROP_COUNT, PROPS, PROPS_BY_NAME, type PropName } from '../../../shared/props.js';
import { repaint } from '../../scene/look.js';
import type { Node } from '../../scene/node.js';
import { classNameOf, OVERRIDES, type Script } from '../../scene/script.js';
import { Slot } from '../actions/slot.js';
import type { Timeline } from '../actions/timeline.js';
import { Track } from '../actions/track.js';
import { Tween } from '../actions/tween.js';
import { readField } from '../watch/fields.js';

/** A number that a user's class declares. Runs contest it as they do a prop, but a write to it goes unseen. */
class FieldSlot extends Slot {
  constructor(node: Node, name: string) {
    super(node, { name: name as PropName, index: PROPS.length, initial: 0, effect: Effect.None, min: -MAX });
  }

  override get isAutomatic(): boolean {
    return false;
  }

  override read(): number {
    return readField(this.node, this.prop.name);
  }

  override write(value: unknown): void {
    const { node } = this;
    const { name } = this.prop;
    const sprite = node.sprite as Script;
    if (node.destroyed) return;
    if (!Reflect.set(sprite, name, value)) {
      fail(
        'invalid-action',
        `The field ${show(name)} of ${classNameOf(node)} is read-only. Give it a setter.`,
      );
    }
    // Only its painting can show the field.
    if (!sprite[OVERRIDES]('paint')) return;
    node.look?.invalidate?.();
    repaint(node);
  }
}

const slotsByNode = new WeakMap<Node, Map<string, Slot>>();

export function tweenField(timeline: Timeline, { name, to, ms, easing }: ActionOf<'field'>): Tween {
  const { sprite: node } = timeline;
  const prop = PROPS_BY_NAME.get(name);
  if (prop && prop.index < NAMED_PROP_COUNT) {
    fail('invalid-action', `${show(name)} is a prop, not a field. Use tween or set.`);
  }
  const slots = slotsByNode.get(node) ?? new Map<string, Slot>();
  const slot = slots.get(name) ?? new FieldSlot(node, name);
  // This throws unless it is a number, before anything has changed.
  slot.read();
  slotsByNode.set(node, slots.set(name, slot));
  const tween = new Tween(timeline, ms, {}, easing);
  tween.tracks = new Track(tween, slot, to, null);
  return tween;
}
