import type { Mesh } from '../../../shared/drawing/mesh.js';
import { fail, invalid } from '../../../shared/errors.js';
import { checkLimit } from '../../../shared/limits.js';
import { warnOfUnknownOptions } from '../../../shared/warnings.js';
import type { PropHandler } from '../../scene/prop-handler.js';

const enum Most {
  Vertices = 100_000,
  Triangles = 200_000,
}

const FIELDS = ['vertices', 'uvs', 'indices'];
const SPLIT = 'Split it into several meshes.';

/** A mesh that has been checked. Its arrays never change, so the next one may share them. */
export interface MeshData {
  readonly vertices: Float32Array;
  readonly uvs: Float32Array | null;
  readonly indices: Uint32Array | null;
  /** How many vertices the indices need. */
  readonly needed: number;
}

export const meshHandler: PropHandler<MeshData> = {
  accept: (mesh, node) => parseMesh(mesh as Mesh, node.extras.mesh as MeshData | null),
  read: ({ vertices, uvs, indices }): Mesh => ({
    vertices: [...vertices],
    ...(uvs && { uvs: [...uvs] }),
    ...(indices && { indices: [...indices] }),
  }),
};

function parseMesh(mesh: Mesh, before: MeshData | null): MeshData {
  warnOfUnknownOptions('A mesh', mesh, FIELDS);
  const vertices = parsePairs('mesh.vertices', mesh.vertices);
  const count = vertices.length / 2;
  const uvs = mesh.uvs === undefined ? (before?.uvs ?? null) : parsePairs('mesh.uvs', mesh.uvs);
  if (uvs && uvs.length !== vertices.length) {
    const sizes = `A mesh has ${count} vertices, but uvs for ${uvs.length / 2}.`;
    fail('invalid-value', `${sizes} Give a pair of uvs for each vertex.`);
  }
  const keepsIndices = mesh.indices === undefined && before !== null && before.needed <= count;
  const given = mesh.indices === undefined ? (before?.indices ?? undefined) : mesh.indices;
  const indices = keepsIndices ? before.indices : given === undefined ? null : parseIndices(given, count);
  if (!indices && count % 3 !== 0)
    fail('invalid-value', `A mesh with no indices needs three vertices for each triangle, but has ${count}.`);
  const needed = keepsIndices
    ? before.needed
    : (indices?.reduce((most, at) => Math.max(most, at + 1), 0) ?? 0);
  return { vertices, uvs, indices, needed };
}

function checkGroups(what: string, list: ArrayLike<number>, size: number): void {
  const isList = Array.isArray(list) || (ArrayBuffer.isView(list) && 'length' in list);
  if (!isList) invalid(what, 'an array or a typed array of numbers', list);
  if (list.length % size !== 0) invalid(`The length of ${what}`, `a multiple of ${size}`, list.length);
}

function parsePairs(what: string, list: ArrayLike<number>): Float32Array {
  checkGroups(what, list, 2);
  checkLimit(`The number of pairs in ${what}`, list.length / 2, Most.Vertices, SPLIT);
  const pairs = new Float32Array(list.length);
  for (let at = 0; at < list.length; at++) {
    const value = list[at];
    pairs[at] = typeof value === 'number' ? value : NaN;
    if (!Number.isFinite(pairs[at])) invalid(`${what}[${at}]`, 'a finite number', value);
  }
  return pairs;
}

function parseIndices(list: ArrayLike<number>, count: number): Uint32Array {
  checkGroups('mesh.indices', list, 3);
  checkLimit('The number of triangles in a mesh', list.length / 3, Most.Triangles, SPLIT);
  for (let at = 0; at < list.length; at++) {
    const index = list[at];
    if (!(Number.isInteger(index) && index >= 0 && index < count))
      invalid(`mesh.indices[${at}]`, `the index of one of the ${count} vertices`, index);
  }
  return Uint32Array.from(list);
}
