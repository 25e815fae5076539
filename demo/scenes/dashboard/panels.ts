// The page's own work: figures and a board, rebuilt on every update.
import { byId, make } from '../../site/dom.js';
import { type Flight, PORTS } from './feed.js';

export function showPanels(flights: readonly Flight[], landings: number): void {
  const late = flights.filter((flight) => flight.late).length;
  byId('airborne').textContent = flights.length.toLocaleString('en');
  byId('landings').textContent = landings.toLocaleString('en');
  byId('punctual').textContent =
    `${(100 - (100 * late) / flights.length).toFixed(1)}%`;

  const columns = PORTS.map((port) => {
    const inbound = flights.filter(({ to }) => to === port);
    const bars = Array.from({ length: 12 }, (_, slot) => {
      const due = inbound.filter(
        ({ progress }) => Math.floor((1 - progress) * 12) === slot,
      );
      const bar = make('i', {});
      bar.style.height = `${Math.min(due.length, 100)}%`;
      return bar;
    });
    return make(
      'li',
      {},
      port.name,
      make('b', {}, `${inbound.length}`),
      make('span', {}, ...bars),
    );
  });
  byId('board').replaceChildren(...columns);
}
