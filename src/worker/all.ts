// Gives a worker of one's own every feature. As yet, all of them come with `spritethread/worker` itself.
import './index.js';
