// Where features meet the core, which imports none of them.

import { Batch } from './api/batch.js';
import { frameOf } from './assets/frame.js';
import { registerActions } from './features/actions/feature.js';
import { registerInteraction } from './features/input/feature.js';
import { registerLooks } from './looks/index.js';
import { services } from './scene/services.js';

let registered = false;

export function registerFeatures(): void {
  if (registered) return;
  registered = true;
  services.frameOf = frameOf;
  services.createBatch = (count, props) => new Batch(count, props);
  registerActions();
  registerLooks();
  registerInteraction();
}
