import { errorToWire } from '../../shared/protocol.js';
import { buildVersion, versionMismatch } from '../../shared/version.js';

const PATIENCE = 2000;

/**
 * For a worker that is a file, and so may be newer than its page. A page of 0.1.0 does not understand a marked
 * greeting, so it is told in comlink's own words why it gets no stage. A newer page that is only busy ignores that.
 */
export function refuseOldPage(greeted: Promise<void>): void {
  const refusal = errorToWire(versionMismatch(undefined, buildVersion()), '');
  const call = { type: 'APPLY', path: ['stopped'], argumentList: [{ type: 'RAW', value: refusal }] };
  const timer = setTimeout(() => postMessage(call), PATIENCE);
  greeted.then(() => clearTimeout(timer));
}
