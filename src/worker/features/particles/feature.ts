import type { Feature } from '../../registry/feature.js';
import { Precedence } from '../../scene/look.js';
import { ParticlesLook } from './particles.js';

/** Emitters. */
export const particlesFeature: Feature = {
  props: ['particles'],
  looks: [
    {
      precedence: Precedence.Particles,
      suits: ({ extras }) => extras.particles !== null,
      Look: ParticlesLook,
    },
  ],
};
