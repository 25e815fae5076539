import type { Feature } from '../../registry/feature.js';
import { Backlog } from './backlog.js';
import { paceTo } from './display-timer.js';

/** What Safari needs, and no other browser. */
export const webkitFeature: Feature = {
  commands: {
    boundBacklog({ session }) {
      session.display.gate = new Backlog(session);
    },
    paceTo: (_context, interval, refreshedAt) => paceTo(interval, refreshedAt),
  },
};
