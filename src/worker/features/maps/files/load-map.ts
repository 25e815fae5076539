import { isCollection, type LoadSettings } from '../../../../shared/assets.js';
import type { LoadScope } from '../../../assets/load-scope.js';
import { features } from '../../../registry/registry.js';
import type { Tilemap } from '../tilemap.js';
import { MapBuilder } from './builder.js';
import { badMap, isRecord, type Json } from './fields.js';
import { type MapFile, MapFiles, parseJson } from './map-files.js';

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

const isLdtk = (json: Json): boolean => 'defs' in json || 'layerInstances' in json || '__header__' in json;

/** Levels are mostly loaded one after another. Held weakly, since a project may far outweigh its maps. */
let lastProject: WeakRef<{ readonly text: string; readonly json: Json }> | undefined;

function parseOnce(file: MapFile): unknown {
  const known = lastProject?.deref();
  if (known?.text === file.text) return known.json;
  const json = parseJson(file);
  if (isRecord(json) && isLdtk(json)) lastProject = new WeakRef({ text: file.text, json });
  return json;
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
  const json = file.text[0] === '{' ? parseOnce(file) : null;
  if (!isRecord(json)) badMap(file.label, "is neither XML nor JSON, so it is no map of Tiled's or LDtk's");
  return (await readerOf(isLdtk(json) ? 'ldtkMaps' : 'tiledMaps'))(builder, json, level);
}
