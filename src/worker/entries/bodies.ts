import { bodyVerbs } from '../api/body-verbs.js';
import { bodiesFeature } from '../features/bodies/feature.js';
import { liveBodyOf } from '../features/bodies/live-body.js';
import { moveNode } from '../features/bodies/move.js';
import { features } from '../registry/registry.js';

features.add(['bodies'], bodiesFeature);
bodyVerbs.bodyOf = liveBodyOf;
bodyVerbs.move = moveNode;
