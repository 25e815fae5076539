// The page's own work: figures and a board, rebuilt on every update.
import { byId, make } from '../../site/dom.js';
import type { Summary } from './summary.js';

export function showPanels({ landings, onTime, picked, ports }: Summary): void {
  byId('landings').textContent = landings.toLocaleString('en');
  const share = Math.round(100 * onTime);
  byId('punctual').textContent = `${share}% · ${100 - share}%`;
  byId('picked').textContent = picked;

  const columns = ports.map(({ name, inbound, arrivals }) => {
    const bars = arrivals.map((count) => {
      const bar = make('i', {});
      bar.style.height = `${Math.min(8 * count, 100)}%`;
      return bar;
    });
    const total = make('b', {}, `${inbound}`);
    return make('li', {}, name, total, make('span', {}, ...bars));
  });
  byId('board').replaceChildren(...columns);
}
