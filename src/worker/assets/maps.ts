import { fail } from '../../shared/errors.js';
import type { TilemapReference } from '../../shared/maps/types.js';
import { workerToken } from './frame.js';

/** The maps and layers that handles can name. */
export const loadedMaps = new Map<string, TilemapReference>();

export function mapOf({ $tilemap }: TilemapReference): TilemapReference {
  if (!$tilemap.startsWith(`${workerToken}:`))
    fail('foreign-handle', 'That map belongs to another stage. Load it on this one.');
  return loadedMaps.get($tilemap) ?? fail('unloaded', 'That map was unloaded, or could not be made.');
}
