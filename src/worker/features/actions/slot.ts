import type { Prop } from '../../../shared/props.js';
import type { Node } from '../../scene/node.js';
import type { Track } from './track.js';

/** One prop of one node, which a single track at a time may write. */
export class Slot {
  holder: Track | null = null;

  constructor(
    readonly node: Node,
    readonly prop: Prop,
  ) {}
}
