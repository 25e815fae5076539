/** Each is far above real use. */
export const enum MapLimit {
  /** Of a map, a tileset, a template or a level. */
  FileBytes = 134_217_728,
  /** In all the layers of a file together, empty ones too, and in what one call reads or writes. */
  Cells = 33_554_432,
  /** The highest id of a tile, and the number of tiles in all of a map's tilesets. */
  Tiles = 1_000_000,
  Layers = 4096,
  Objects = 500_000,
  /** The properties and coordinates that objects copy from their templates and tiles. */
  Values = 20_000_000,
  /** Tilesets, templates and images. */
  Files = 8192,
  /** Of groups, and of the properties of classes. */
  Depth = 32,
  /** Tiles one over the other in a cell. */
  Stack = 64,
}
