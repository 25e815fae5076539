import type { Feature } from '../../registry/feature.js';
import { toBlob } from './to-blob.js';

/** Pictures as files. */
export const exportingFeature: Feature = { commands: { toBlob } };
