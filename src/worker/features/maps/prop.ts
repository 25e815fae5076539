import type { TilemapReference } from '../../../shared/maps/types.js';
import { mapOf } from '../../assets/maps.js';
import type { PropHandler } from '../../scene/prop-handler.js';
import type { Section } from './model/section.js';
import type { Tilemap } from './tilemap.js';

const handles = new WeakMap<Section, Tilemap>();

export const tilemapHandler: PropHandler<Section> = {
  accept(reference) {
    const handle = mapOf(reference as TilemapReference) as Tilemap;
    handles.set(handle.section, handle);
    return handle.section;
  },
  read: (section) => handles.get(section),
};
