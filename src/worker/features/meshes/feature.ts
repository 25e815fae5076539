import type { Feature } from '../../registry/feature.js';
import { EntryKind } from '../../render/draw-list.js';
import { Precedence } from '../../scene/look.js';
import { canvasMeshes } from './canvas2d-meshes.js';
import { meshHandler } from './mesh-data.js';
import { MeshLook } from './mesh-look.js';
import { SoftwareMeshes } from './software-meshes.js';
import { trailHandler } from './trail.js';
import { GlMeshes } from './webgl2-meshes.js';

/** Textured triangles, and trails. */
export const meshesFeature: Feature = {
  props: ['mesh', 'trail'],
  propHandlers: { mesh: meshHandler, trail: trailHandler },
  looks: [{ precedence: Precedence.Mesh, suits: ({ extras }) => extras.mesh !== null, Look: MeshLook }],
  entries: [
    {
      kind: EntryKind.Mesh,
      webgl2: (device) => new GlMeshes(device),
      software: (compositor) => new SoftwareMeshes(compositor),
      canvas2d: () => canvasMeshes,
    },
  ],
};
