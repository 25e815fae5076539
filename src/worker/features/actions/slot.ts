import { Column, MAX, type Prop } from '../../../shared/props.js';
import { features } from '../../registry/registry.js';
import { isAutomatic } from '../../scene/geometry.js';
import type { Node } from '../../scene/node.js';
import { readProp, writeProp } from '../../scene/props.js';
import type { Track } from './track.js';

/** One prop of one node, which a single track at a time may write. */
export class Slot {
  holder: Track | null = null;
  /** The track of an entrance that was cancelled on its way, and the value that it left, until the next write. */
  abandoned: { readonly track: Track; readonly value: unknown } | null = null;
  /** All that additive runs have ever added to it. */
  added = 0;
  /** How much of its value is a shake. */
  shaken = 0;
  /** Whether its value is a plain number in the node's row. */
  readonly isColumn: boolean;

  constructor(
    readonly node: Node,
    readonly prop: Prop,
  ) {
    this.isColumn = new.target === Slot && prop.index <= Column.Alpha;
  }

  get isAutomatic(): boolean {
    return isAutomatic(this.node, this.prop);
  }

  read(): unknown {
    const { node, prop } = this;
    return features.propHandlers[prop.index]?.read
      ? node.extras[prop.name as 'filter']
      : readProp(node, prop);
  }

  write(value: unknown): void {
    writeProp(this.node, this.prop, value);
  }

  /** Adds `shift` to a value that is a number, within the prop's range. */
  writeShifted(value: unknown, shift: number): void {
    const isShifted = shift !== 0 && typeof value === 'number';
    this.write(isShifted ? Math.max(this.prop.min, Math.min(MAX, value + shift)) : value);
  }
}
