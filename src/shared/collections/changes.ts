import { checkIsObject } from '../checks.js';
import { deepCopy } from '../deep-copy.js';
import { checkProp, propNamed } from '../prop-checks.js';
import { MAX, PROPS } from '../props.js';
import { BOXED } from '../protocol.js';
import { isOpaque, isSame } from '../same-value.js';
import { Mark, startsSprite } from './mark.js';

/** The props that one sprite has been sent. */
export interface Sent {
  /** By the prop's index. */
  readonly values: unknown[];
  /** How many of them are set. */
  count: number;
  /** Its last change never arrived, and may have been the news of its coming or its return. */
  isLost: boolean;
}

/** The most that one sprite's changes take. */
const SPRITE_WORDS = 2 * BOXED;

/** By its place in an object of props, the last prop that was seen there. Rows repeat their props. */
const recentProps = [...PROPS];

/** What differs between the props that sprites have been sent and those that they have now. */
export class Changes {
  readonly values: unknown[] = [];
  #words: Float64Array;
  #length = 0;
  /** One for each sprite that the words name. */
  readonly #changed: Sent[] = [];

  constructor(rowCount: number) {
    // Enough for every row to move.
    this.#words = new Float64Array(6 * rowCount + SPRITE_WORDS);
  }

  /** Pairs: a `Mark` and a sprite's id, then that sprite's props as in a packet. */
  get words(): Float64Array {
    return this.#words.subarray(0, this.#length);
  }

  /** Adds the difference, and leaves `sent` as it is. Throws if a prop is bad. */
  compare(mark: Mark, id: number, sent: Sent, props: unknown, evenIfSame: boolean): void {
    checkIsObject('props', props);
    if (this.#length + SPRITE_WORDS > this.#words.length) {
      const full = this.#words;
      this.#words = new Float64Array(2 * full.length);
      this.#words.set(full);
    }
    const words = this.#words;
    let end = this.#length + 2;
    let place = 0;
    let stillSet = 0;
    for (const name in props) {
      if (recentProps[place]?.name !== name) recentProps[place] = propNamed(name);
      const prop = recentProps[place++];
      const value = props[name];
      const before = sent.values[prop.index];
      if (value === undefined) continue;
      if (before !== undefined) stillSet++;
      if (value === before) continue;
      if (typeof value === 'number' && value >= prop.min && value <= MAX) {
        words[end++] = prop.index;
        words[end++] = value;
      } else if (!isSame(value, before)) {
        checkProp(prop, value);
        words[end++] = prop.index + BOXED;
        words[end++] = this.values.push(deepCopy(value, keepOpaque, true)) - 1;
      }
    }
    for (let index = 0; stillSet < sent.count && index < sent.values.length; index++) {
      if (sent.values[index] === undefined || props[PROPS[index].name] !== undefined) continue;
      words[end++] = Mark.Reset;
      words[end++] = index;
    }
    if (end === this.#length + 2 && !evenIfSame && !sent.isLost) return;
    words[this.#length] = mark;
    words[this.#length + 1] = id;
    this.#length = end;
    this.#changed.push(sent);
  }

  /** Notes the changes as sent. If they were `lost`, notes NaN, which equals nothing and so is sent again. */
  record(lost: boolean): void {
    const words = this.#words;
    let sprites = -1;
    for (let at = 0; at < this.#length; at += 2) {
      const code = words[at] | 0;
      const word = words[at + 1];
      if (startsSprite(code)) {
        this.#changed[++sprites].isLost = lost;
        continue;
      }
      const sent = this.#changed[sprites];
      const index = code < 0 ? word | 0 : code % BOXED;
      const value = lost ? NaN : code < 0 ? undefined : code < BOXED ? word : this.values[word];
      sent.count += +(value !== undefined) - +(sent.values[index] !== undefined);
      sent.values[index] = value;
    }
  }
}

const keepOpaque = (object: object): unknown => (isOpaque(object) ? object : undefined);
