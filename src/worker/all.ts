// Gives a worker of one's own every feature.
import './entries/access.js';
import './entries/billboards.js';
import './entries/bodies.js';
import './entries/collections.js';
import './entries/exporting.js';
import './entries/filters.js';
import './entries/gradients.js';
import './entries/lines.js';
import './entries/maps.js';
import './entries/masks.js';
import './entries/meshes.js';
import './entries/remote.js';
import './entries/rich-text.js';
import './entries/shaders.js';
import './entries/timelines.js';
import './entries/viewport.js';
