import { type BatchNumbers, type BatchProps, checkBatchProps, checkCount } from '../../shared/batch.js';
import { checkNumber, type Props } from '../../shared/props.js';
import { BatchItems } from '../features/batches/batch-items.js';
import { Flag } from '../scene/node.js';
import { nodeOf, Sprite } from './sprite.js';

/** Many sprites behind one object, drawn in index order. */
export class Batch extends Sprite {
  readonly #items: BatchItems;

  constructor(count: number, props: BatchProps = {}) {
    super();
    const node = nodeOf(this);
    this.#items = new BatchItems(node);
    node.look = this.#items;
    node.flags |= Flag.Complex;
    this.resize(count);
    this.set(props);
  }

  get count(): number {
    return this.#items.count;
  }

  /** Sets the items from `start` on. Props that items do not have go to the batch as a whole. */
  override set(props: BatchProps | Props, start = 0): this {
    this.#items.set(checkBatchProps(props, start, this.count), start);
    return this;
  }

  /** Moves the items from `start` on to these values, at an even pace over `ms`. */
  override glide(to: BatchNumbers, ms: number, start = 0): void {
    checkNumber('ms', ms, 0);
    this.#items.glide(checkBatchProps(to, start, this.count), ms, start);
  }

  /** New items take the value that was last given to all items at once, or the default. */
  resize(count: number): void {
    checkCount('count', count);
    this.#items.resize(count);
  }
}
