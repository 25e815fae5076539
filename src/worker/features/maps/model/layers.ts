import type { Grid } from '../../../../shared/maps/grid.js';
import type { PropValues } from '../../../../shared/props.js';
import type { Frame } from '../../../assets/frame.js';
import { Cells } from './cells.js';
import type { Tile } from './tile.js';

/** What every layer has. The groups that it is in have been folded into these. */
abstract class BaseLayer {
  offsetX = 0;
  offsetY = 0;
  opacity = 1;
  /** 0xRRGGBB. */
  tint = 0xffffff;
  blend: PropValues['blend'] = 'normal';
  /** How much it follows the view: it shifts by (the view's centre − the map's parallax origin) × (1 − this). */
  parallaxX = 1;
  parallaxY = 1;
  /** About the map's origin, before the offset and the shift. */
  scale = 1;
  /** Whether it shows as a part of its map. One that a sprite is given by itself shows anyway. */
  visible = true;
  /** What the file says about it. */
  properties: Readonly<Record<string, unknown>> = {};

  constructor(readonly name: string) {}
}

export class TileLayer extends BaseLayer {
  /** Drawn one over the other, for a format that stacks several tiles in a cell. */
  readonly planes: Cells[] = [new Cells()];
  /** In an orthogonal grid, where tiles that overhang their cells overlap, the later is on top. */
  drawsLeftward = false;
  drawsUpward = false;
  /** Added to the id that users know a tile by, it gives the id in a cell. */
  firstId = 0;
  /** Of the ids that users may put in it, none is this high. */
  idCount = Infinity;
  /** Whether 0 means an empty cell to users too. */
  isZeroEmpty = false;

  constructor(
    name: string,
    readonly grid: Grid,
  ) {
    super(name);
  }
}

export class ImageLayer extends BaseLayer {
  frame: Frame | null = null;
  /** As it is drawn. */
  width = 0;
  height = 0;
  repeatsX = false;
  repeatsY = false;
}

/** An object that shows a tile. */
export interface TileObject {
  readonly tile: Tile;
  /** Its anchor in the layer, which it is turned about and sorted by. */
  readonly x: number;
  readonly y: number;
  /** The rectangle that the tile is stretched over, from the anchor and before the turn. */
  readonly left: number;
  readonly top: number;
  readonly width: number;
  readonly height: number;
  /** Radians, clockwise. */
  readonly rotation: number;
  readonly flipX: boolean;
  readonly flipY: boolean;
  readonly alpha: number;
  /** False too once a sprite stands for it. Tell the map with `changed`. */
  visible: boolean;
}

export class ObjectLayer extends BaseLayer {
  /** In paint order. Objects that show nothing are not here. */
  readonly tileObjects: TileObject[] = [];
}

export type Layer = TileLayer | ImageLayer | ObjectLayer;
