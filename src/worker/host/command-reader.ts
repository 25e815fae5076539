import { PROPS } from '../../shared/props.js';
import { BOXED, Op } from '../../shared/protocol.js';
import { Node } from '../scene/node.js';
import { setProp, writeNumber } from '../scene/props.js';
import { destroy, move } from '../scene/tree.js';
import type { Session } from './session.js';

/** Step 1 of a tick. A command that fails is reported and skipped, alone. */
export function applyCommands(session: Session, words: Float64Array, values: unknown[]): void {
  const { handles } = session;
  for (let at = 0; at < words.length && !session.loop.closed; ) {
    const op: Op = words[at];
    const id = words[at + 1] | 0;
    const rest = at + 2;
    if (op === Op.Create) at = rest + 2 + 2 * words[rest + 1];
    else if (op === Op.Set) at = rest + 1 + 2 * words[rest];
    else at = rest + (op === Op.Named ? 2 : op === Op.Destroy ? 0 : 1);

    try {
      const node = op === Op.Create ? undefined : handles.get(id);
      if (op === Op.Create) {
        session.create(id, words[rest] | 0, () => readProps(session, new Node(), words, rest + 1, values));
      } else if (op === Op.Named)
        session.execute(node, words[rest], values[words[rest + 1]] as unknown[] | null);
      else if (op === Op.Release) handles.release(id, words[rest]);
      else if (!node) session.dropped++;
      else if (op === Op.Set) readProps(session, node, words, rest, values);
      else if (op === Op.Destroy) destroy(node);
      else {
        const parent = words[rest] === 0 ? null : handles.get(words[rest] | 0);
        if (parent === undefined) session.dropped++;
        else move(node, parent);
      }
    } catch (error) {
      session.scene.raise(error, 'A command');
    }
  }
}

/** The page has checked the values. Only a frame can have gone bad since, so those are looked up first. */
function readProps(session: Session, node: Node, words: Float64Array, at: number, values: unknown[]): Node {
  const end = at + 1 + 2 * words[at];
  for (let pair = at + 1; pair < end; pair += 2) {
    if (words[pair] >= BOXED) values[words[pair + 1]] = session.handles.fromPage(values[words[pair + 1]]);
  }
  for (let pair = at + 1; pair < end; pair += 2) {
    const code = words[pair] | 0;
    const prop = PROPS[code & (BOXED - 1)];
    if (code >= BOXED) setProp(node, prop, values[words[pair + 1]]);
    else {
      node.runs?.takeOver(prop);
      writeNumber(node, prop, words[pair + 1]);
    }
  }
  return node;
}
