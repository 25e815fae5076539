import { asError } from '../../shared/errors.js';
import { NAMED_PROP_COUNT, PROPS, type Prop } from '../../shared/props.js';
import { BOXED, NoticeKind, Op } from '../../shared/protocol.js';
import { features, MissingFeature } from '../registry/registry.js';
import { Node } from '../scene/node.js';
import { accept, setAccepted, writeNumber } from '../scene/props.js';
import { destroy, move, withChangesQueued } from '../scene/tree.js';
import type { Client } from './client.js';
import { answerCommand, refuseCommand, runCommand } from './named-commands.js';

/** Decodes one packet from a client, and applies it a command at a time. */
export class CommandReader {
  /** Apart from the values, which a command that finds a feature missing reads again. */
  readonly #accepted: unknown[] = [];
  /** Where the current command starts. */
  #at = 0;
  readonly #client: Client;
  readonly #words: Float64Array;
  readonly #values: unknown[];

  constructor(client: Client, words: Float64Array, values: unknown[]) {
    this.#client = client;
    this.#words = words;
    this.#values = values;
  }

  get done(): boolean {
    return this.#at >= this.#words.length || this.#client.closed;
  }

  get isUrgent(): boolean {
    return this.#words[this.#at] === Op.Urgent;
  }

  get isRequest(): boolean {
    return this.#words[this.#at] === Op.Named && this.#words[this.#at + 2] !== 0;
  }

  /** Another reader, at the same command. */
  fork(): CommandReader {
    const reader = new CommandReader(this.#client, this.#words, this.#values);
    reader.#at = this.#at;
    return reader;
  }

  next(): void {
    const words = this.#words;
    const op: Op = words[this.#at];
    const rest = this.#at + 2;
    if (op === Op.Create) this.#at = rest + 2 + 2 * words[rest + 1];
    else if (op === Op.Set) this.#at = rest + 1 + 2 * words[rest];
    else this.#at = rest + (op >= Op.Named ? 2 : op === Op.Destroy ? 0 : 1);
  }

  /** Applies the current command. If that throws, the caller tries again or calls `refuse`. */
  apply(): void {
    const client = this.#client;
    const words = this.#words;
    const at = this.#at;
    const { handles } = client;
    const op: Op = words[at];
    const id = words[at + 1] | 0;
    if (op >= Op.Named) this.#applyNamed(op, id, words[at + 2] | 0, words[at + 3]);
    else if (op === Op.Create) client.create(id, words[at + 2] | 0, this.#createNode);
    else if (op === Op.Release) handles.release(id, words[at + 2]);
    else {
      const node = handles.get(id);
      if (!node) client.session.dropped++;
      else if (op === Op.Set) this.#readProps(node, at + 2);
      else if (op === Op.Destroy) destroy(node);
      else {
        const parent = words[at + 2] === 0 ? null : handles.get(words[at + 2] | 0);
        if (parent === undefined) client.session.dropped++;
        else move(node, parent);
      }
    }
  }

  /** Gives up on the current command. The client learns that a sprite which it was to make is dead. */
  refuse(error: unknown, quietly: boolean): void {
    const client = this.#client;
    const words = this.#words;
    const at = this.#at;
    const op: Op = words[at];
    if (op === Op.Create || op === Op.Construct) client.report.post([NoticeKind.Destroyed, words[at + 1]]);
    if (quietly && !this.isRequest) return;
    const command = op >= Op.Named ? (this.#values[words[at + 3]] as unknown[] | null) : null;
    refuseCommand(client, this.isRequest ? words[at + 2] : 0, error, `${command?.[0] ?? 'A command'}`);
  }

  #applyNamed(op: Op, id: number, operand: number, index: number): void {
    const client = this.#client;
    const values = this.#values;
    const command = values[index] as unknown[] | null;
    // A later one has replaced it, or it was urgent and has been applied.
    if (!command) return;
    if (op === Op.Urgent) values[index] = null;
    if (op !== Op.Construct) answerCommand(client, client.handles.get(id), operand, command);
    else {
      withChangesQueued(() =>
        client.create(id, operand, (parent) => runCommand(client, parent, 0, command) as Node),
      );
    }
  }

  readonly #createNode = (): Node => this.#readProps(new Node(), this.#at + 3);

  /** The client has a handle already, and may have given it children, so the sprite is made without a refused prop. */
  #acceptForNew(node: Node, prop: Prop, value: unknown): unknown {
    try {
      return accept(node, prop, value);
    } catch (error) {
      if (error instanceof MissingFeature || !features.propHandlers[prop.index]) throw error;
      this.#client.raise(asError(error, prop.name));
      return null;
    }
  }

  /** The client has checked the values. A feature can still be missing or refuse one, so that is found out first. */
  #readProps(node: Node, at: number): Node {
    const words = this.#words;
    const values = this.#values;
    const accepted = this.#accepted;
    const end = at + 1 + 2 * words[at];
    for (let pair = at + 1; pair < end; pair += 2) {
      const code = words[pair] | 0;
      if (code < NAMED_PROP_COUNT) continue;
      features.requireProp(
        PROPS[code & (BOXED - 1)],
        code < BOXED ? words[pair + 1] : values[words[pair + 1]],
      );
    }
    for (let pair = at + 1; pair < end; pair += 2) {
      if (words[pair] < BOXED) continue;
      const index = words[pair + 1];
      const prop = PROPS[words[pair] - BOXED];
      const value = prop.name === 'image' ? values[index] : this.#client.handles.fromClient(values[index]);
      accepted[index] = node.home ? accept(node, prop, value) : this.#acceptForNew(node, prop, value);
    }
    for (let pair = at + 1; pair < end; pair += 2) {
      const code = words[pair] | 0;
      const prop = PROPS[code & (BOXED - 1)];
      if (code >= BOXED) setAccepted(node, prop, accepted[words[pair + 1]]);
      else {
        node.runs?.takeOver(prop);
        writeNumber(node, prop, words[pair + 1]);
      }
    }
    return node;
  }
}
