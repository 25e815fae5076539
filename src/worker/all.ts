// Gives a worker of one's own every feature.
import './entries/exporting.js';
import './entries/filters.js';
import './entries/gradients.js';
import './entries/lines.js';
import './entries/masks.js';
import './entries/meshes.js';
import './entries/rich-text.js';
import './entries/shaders.js';
