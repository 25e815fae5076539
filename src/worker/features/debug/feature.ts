import type { Feature } from '../../registry/feature.js';
import { DebugView } from './debug-view.js';
import { dump } from './dump.js';

/** Statistics, outlines and the tree as text. */
export const debugFeature: Feature = {
  commands: {
    debug({ session }, stats, bounds) {
      session.display.overlay?.release();
      session.display.overlay = stats || bounds ? new DebugView(session, stats, bounds) : null;
      session.redraw();
    },
    dump: ({ node }) => dump(node),
  },
};
