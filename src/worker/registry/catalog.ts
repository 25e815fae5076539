import type { PartName } from '../../shared/features.js';

/**
 * How a feature can be called for. `loads` are commands that need no place in the order, so they wait for their part
 * alone.
 */
export type Section = 'props' | 'actions' | 'commands' | 'loads' | 'formats';

type Contents = { readonly [Key in Section]?: readonly string[] } & { readonly needs?: readonly PartName[] };

/** What the features of each part declare, for a worker that must know which to fetch. A test compares the two. */
export const CATALOG: Record<PartName, Contents> = {
  defaults: {
    props: ['cache', 'nineSlice', 'particles', 'text', 'tiled'],
    actions: ['along', 'follow', 'from', 'play', 'spring', 'stagger', 'velocity'],
    commands: [
      'addBatch',
      'setItems',
      'glideItems',
      'resize',
      'overlaps',
      'overlapping',
      'overlappingItems',
      'onCollision',
      'startFixed',
      'watch',
    ],
  },
  images: { loads: ['load', 'loadMany'], commands: ['unload'], formats: ['image'] },
  animations: { needs: ['images'], formats: ['animation'] },
  atlases: { needs: ['images'], formats: ['atlas', 'grid'] },
  fonts: { needs: ['images'], formats: ['font'] },
  debug: { loads: ['debug'], commands: ['dump'] },
  overlay: { commands: ['watchBounds'] },
  webkit: { commands: ['boundBacklog', 'paceTo'] },
  canvas2d: {},
  software: {},
  webgl2: {},
  exporting: { commands: ['toBlob'] },
  filters: { needs: ['defaults'], props: ['filter'] },
  gradients: { needs: ['defaults'], props: ['gradient'] },
  lines: { needs: ['defaults'], props: ['line', 'drawn', 'dashOffset'] },
  masks: { needs: ['defaults'], props: ['mask'] },
  meshes: { needs: ['defaults'], props: ['mesh', 'trail'] },
  richText: { needs: ['defaults', 'fonts'], props: ['spans', 'letterSpacing', 'maxLines'] },
  shaders: { needs: ['defaults'], props: ['shader'] },
  timelines: {
    needs: ['defaults'],
    actions: ['count', 'field', 'shake', 'timeline', 'turn'],
  },
  collections: {
    needs: ['defaults'],
    commands: ['addCollection', 'changeRows', 'exitRows', 'nameRows'],
  },
  remote: {
    needs: ['defaults'],
    commands: ['connect', 'attach', 'detach', 'watchSize'],
  },
  viewport: {
    needs: ['defaults'],
    props: ['controls', 'limits'],
    actions: ['fit'],
    commands: ['boundsOf', 'pickAll', 'watchAnchor'],
  },
  billboards: { needs: ['defaults'], props: ['billboard'] },
  access: {
    needs: ['defaults'],
    props: ['access'],
    commands: ['watchMirror', 'watchFocused', 'mirrorInput'],
  },
  bodies: { needs: ['defaults'], props: ['body', 'solid'] },
  maps: {
    needs: ['defaults', 'images'],
    props: ['tilemap', 'sortByY'],
    commands: ['createMap', 'useMap'],
    formats: ['map'],
  },
  tiledMaps: { needs: ['defaults', 'images', 'maps'] },
  ldtkMaps: { needs: ['defaults', 'images', 'maps'] },
  zstd: { needs: ['defaults', 'images', 'maps'] },
};
