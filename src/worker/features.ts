// Where features meet the core, which imports none of them.
import { registerActions } from './actions/index.js';
import { frameOf } from './assets/frame.js';
import { registerInteraction } from './interaction/index.js';
import { registerLooks } from './looks/index.js';
import { Batch } from './scene/batch.js';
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
