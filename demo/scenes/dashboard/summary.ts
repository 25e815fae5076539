// What the feed tells the page.
import type { Flight } from './flight.js';
import { PORTS } from './geography.js';

/** Each port's arrivals are counted in so many slots of so many ms. */
const SLOTS = 10;
const SLOT_MS = 3000;

export type Summary = ReturnType<typeof summarize>;

function describe([first, ...others]: readonly Flight[]): string {
  if (!first) return 'None';
  if (others.length > 0) return `${others.length + 1} flights`;
  return `${first.name} to ${first.route.to.name}`;
}

export function summarize(
  flights: readonly Flight[],
  picked: readonly Flight[],
  landings: number,
) {
  const ports = PORTS.map((port) => {
    const inbound = flights.filter(({ route }) => route.to === port);
    const arrivals: number[] = new Array(SLOTS).fill(0);
    for (const { progress, duration } of inbound) {
      const slot = Math.floor(((1 - progress) * duration) / SLOT_MS);
      if (slot < SLOTS) arrivals[slot]++;
    }
    return { name: port.name, inbound: inbound.length, arrivals };
  });
  const late = flights.filter(({ isLate }) => isLate).length;
  const onTime = 1 - late / flights.length;
  return { landings, onTime, picked: describe(picked), ports };
}
