import { isCollection, type LoadSettings } from '../../../../shared/assets.js';
import type { LoadScope } from '../../../assets/load-scope.js';
import { features } from '../../../registry/registry.js';
import type { Tilemap } from '../tilemap.js';
import { MapBuilder } from './builder.js';
import { badMap, isRecord, type Json } from './fields.js';
import { MapFiles, parseJson } from './map-files.js';

/** Each is a part of its own, which fills in its place here. `json` is null for XML. */
export const readers: {
  tiledMaps?(builder: MapBuilder, json: Json | null, level: unknown): Promise<Tilemap>;
  ldtkMaps?(builder: MapBuilder, json: Json, level: unknown): Promise<Tilemap>;
  /** Tells `onData` of each piece in turn. */
  zstd?(bytes: Uint8Array, onData: (piece: Uint8Array) => void): void;
} = {};

export async function readerOf<Name extends keyof typeof readers>(
  name: Name,
): Promise<NonNullable<(typeof readers)[Name]>> {
  await features.load(name);
  return readers[name] as NonNullable<(typeof readers)[Name]>;
}

/** Tells the format by the content alone. Tiles can be changed, so each load gives a map of its own. */
export async function loadMap(
  scope: LoadScope,
  source: unknown,
  { files: given, level, base }: LoadSettings & { base: string },
): Promise<Tilemap> {
  const files = new MapFiles(scope, given, base);
  const file = await files.open(
    isCollection(source) ? new File([JSON.stringify(source)], 'The map') : source,
  );
  const builder = new MapBuilder(files, file);
  if (file.text[0] === '<') return (await readerOf('tiledMaps'))(builder, null, level);
  const json = file.text[0] === '{' ? parseJson(file) : null;
  if (!isRecord(json)) badMap(file.label, "is neither XML nor JSON, so it is no map of Tiled's or LDtk's");
  const isLdtk = 'defs' in json || 'layerInstances' in json || '__header__' in json;
  return (await readerOf(isLdtk ? 'ldtkMaps' : 'tiledMaps'))(builder, json, level);
}
