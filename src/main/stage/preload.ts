import type { FeatureName } from '../../shared/features.js';
import { fetchMirrorCode } from '../access/fetch-mirror.js';
import { fetchGifDecoder } from '../assets/gif-fallback.js';
import { fetchVideoCode } from '../assets/source.js';
import { fetchGamepadCode } from '../input/fetch-gamepads.js';
import { fetchPinCode } from '../pins/index.js';
import type { StageOptions } from './options.js';

/** Fetches what the page itself needs for the features that `preload` names, and would else fetch at their first use. */
export function preloadPageCode({ preload }: StageOptions): Promise<unknown> {
  const names = (feature: FeatureName): boolean =>
    preload === 'all' || (Array.isArray(preload) && preload.includes(feature));
  return Promise.all([
    names('access') && fetchMirrorCode(),
    names('animations') && typeof ImageDecoder === 'undefined' && fetchGifDecoder(),
    names('images') && fetchVideoCode(),
    names('input') && fetchGamepadCode(),
    names('viewport') && fetchPinCode(),
  ]);
}
