import { INPUT_TYPES, Kind, kindsFor } from '../../../shared/input.js';
import { warnOnce } from '../../../shared/warnings.js';
import type { Node } from '../../scene/node.js';
import type { Scene } from '../../scene/scene.js';

/** Events of the DOM that a listener would wait for in vain. */
const NEVER_RAISED =
  'mousedown mousemove mouseup mouseover mouseout mouseenter mouseleave touchstart touchmove touchend auxclick keypress'.split(
    ' ',
  );
const DOM_TYPES = [...INPUT_TYPES, ...NEVER_RAISED];

/** The kinds of input that a scene's nodes want. One node's change costs the same among any number of them. */
export class Wants {
  /** All that any node wants. */
  kinds = 0;
  /** For the nodes that want any. */
  readonly #byNode = new Map<Node, number>();
  /** How many nodes want each mix of kinds. */
  readonly #counts = new Map<number, number>();
  #listedAudience: Node[] | null = null;
  readonly #scene: Scene;

  constructor(scene: Scene) {
    this.#scene = scene;
    for (const node of scene.interactive) this.update(node);
  }

  /** Those that listen for keys or gamepads. */
  get audience(): readonly Node[] {
    this.#listedAudience ??= [...this.#scene.interactive].filter((node) => kindsOf(node) & Kind.Broadcast);
    return this.#listedAudience;
  }

  update(node: Node): void {
    const byNode = this.#byNode;
    const counts = this.#counts;
    const before = byNode.get(node) ?? 0;
    const after = node.scene ? kindsOf(node) : 0;
    if (before === after) return;
    if (after) byNode.set(node, after);
    else byNode.delete(node);
    if ((before ^ after) & Kind.Broadcast) this.#listedAudience = null;
    counts.set(before, (counts.get(before) ?? 0) - 1);
    counts.set(after, (counts.get(after) ?? 0) + 1);
    this.kinds = 0;
    for (const [kinds, count] of counts) if (count > 0) this.kinds |= kinds;
  }
}

function kindsOf({ extras, listeners }: Node): number {
  let kinds = extras.draggable ? Kind.Pointer | Kind.Drag : extras.cursor ? Kind.Pointer : 0;
  if (extras.access) kinds |= Kind.Access;
  if (!listeners) return kinds;
  // A node may listen for any number of other types.
  for (const type of listeners.size < DOM_TYPES.length ? listeners.keys() : DOM_TYPES) {
    if (!listeners.has(type)) continue;
    kinds |= kindsFor(type);
    if (NEVER_RAISED.includes(type))
      warnOnce(`The engine raises no "${type}". Listen for pointer events, "click" or "keydown".`);
  }
  return kinds;
}
