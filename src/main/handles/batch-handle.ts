import type { GlideOptions } from '../../shared/actions/index.js';
import { type BatchNumbers, type BatchProps, isColumn, isList } from '../../shared/batch.js';
import { checkBatchProps, checkCount } from '../../shared/batch-checks.js';
import { checkNumber } from '../../shared/checks.js';
import type { SpriteThreadError } from '../../shared/errors.js';
import { propNamed } from '../../shared/prop-checks.js';
import type { Props } from '../../shared/props.js';
import type { Link, SendOptions } from '../transport/link.js';
import { type Parent, SpriteHandle } from './sprite-handle.js';

/** Many sprites behind one handle, drawn in index order. */
export class BatchHandle extends SpriteHandle {
  /** @internal What the worker last said. */
  reportedCount: number;
  /** The latest resize that the worker has not answered. Later commands will meet that count. */
  #resizing: { count: number } | null = null;

  /** @internal */
  constructor(link: Link, id: number, count: number) {
    super(link, id);
    this.reportedCount = count;
  }

  /** Follows `resize` at once, and what the worker does from the report that tells of it. */
  get count(): number {
    return this.#resizing?.count ?? this.reportedCount;
  }

  /** Sets the items from `start` on. Arrays are copied. Props that items do not have go to the batch as a whole. */
  override set(props: BatchProps | Props, start = 0): this {
    const [copy, options] = this.#pack('set', props, start);
    this.link.send('setItems', [copy, start], options);
    return this;
  }

  /** Moves the items from `start` on to these values, at an even pace over `ms`. */
  override glide(to: BatchNumbers, ms: number, start: number | GlideOptions = 0): void {
    checkNumber('ms', ms, 0);
    checkNumber('start (items have no queue)', start);
    const [copy, options] = this.#pack('glide', to, start);
    this.link.send('glideItems', [copy, start, ms], options);
  }

  /** New items take the value that was last given to all items at once, or the default. */
  resize(count: number): void {
    this.assertUsable();
    checkCount('count', count);
    const answer = this.link.begin('resize', [count], { target: this.id });
    const resizing = { count };
    this.#resizing = resizing;
    const settle = (error?: SpriteThreadError): void => {
      if (this.#resizing === resizing) this.#resizing = null;
      if (error) this.link.raiseUnlessGone(error);
    };
    answer.then(() => settle(), settle);
  }

  /** A checked copy of the props, and how to send it. */
  #pack(verb: string, props: unknown, start: number): [Record<string, unknown>, SendOptions] {
    this.assertUsable();
    const copy = checkBatchProps(props, start, this.count, this.link.writer.room);
    const transfer: Transferable[] = [];
    let mergeKey = `${verb} ${this.id} ${start}`;
    for (const [prop, value] of Object.entries(copy)) {
      if (isColumn(prop, value)) transfer.push(value.buffer);
      else if (!Array.isArray(value)) copy[prop] = this.link.box(propNamed(prop), value);
      mergeKey += ` ${prop} ${isList(value) && value.length}`;
    }
    return [copy, { target: this.id, transfer, mergeKey }];
  }
}

/** @internal */
export function addBatchTo(parent: Parent, count: number, props: BatchProps = {}): BatchHandle {
  const { link } = parent;
  parent.assertUsable();
  checkCount('count', count);
  const batch = link.track(new BatchHandle(link, link.construct('addBatch', [count], parent.id), count));
  try {
    return batch.set(props);
  } catch (error) {
    batch.destroy();
    throw error;
  }
}
