import { packColor } from '../../../shared/color.js';
import type { Region } from '../../assets/texture.js';
import { type DrawList, type Entry, EntryKind, Item, State } from '../../render/draw-list.js';
import type { Pen } from '../../render/pen.js';
import type { Resource } from '../../scene/group.js';
import { Triangles } from './triangles.js';

/** The shape that triangles of one colour make, for a renderer that does better to fill that. */
export interface Silhouette {
  /** `showsOverlaps` tells whether a place that is covered twice looks any different. */
  fill(context: OffscreenCanvasRenderingContext2D, showsOverlaps: boolean): void;
}

/** Textured triangles in one slot of a draw list. The slot names their image, and its matrix means nothing. */
export class MeshEntry implements Entry, Resource {
  readonly kind = EntryKind.Mesh;
  readonly triangles = new Triangles();
  readonly bounds = this.triangles.bounds;
  silhouette: Silhouette | null = null;
  /** What a renderer keeps for it. */
  buffer: Resource | null = null;

  /** Where it was last written, and with what. */
  list!: DrawList;
  slot = 0;
  region!: Region;
  color = 0;
  state = 0;

  /** Writes the triangles with the pen's paint and clip. Takes one slot. */
  write(pen: Pen, sampled: Region | null = null): void {
    const { list, space, cursor: slot } = pen;
    const tint = packColor(pen.tint);
    const color = ((space.alpha * (255 - (tint >>> 24)) + 0.5) << 24) | (tint & 0xffffff);
    pen.reserve(1);
    if (this.bounds.cutTo(space.clip).empty || color >>> 24 === 0) {
      pen.skip();
      return;
    }
    this.list = list;
    this.slot = slot;
    this.region = sampled ?? this.triangles.level((space.state & State.Nearest) !== 0);
    this.color = color;
    this.state = space.state;
    const at = slot * Item.Words;
    list.words[at + Item.Region] = this.region.id;
    list.words[at + Item.Color] = color;
    list.words[at + Item.State] = space.state;
    list.words[at + Item.Stamp] = pen.stamp;
    list.attach(slot, this);
    pen.wrote(1);
  }

  release(): void {
    this.buffer?.release();
    this.buffer = null;
  }
}
