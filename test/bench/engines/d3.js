// D3's keyed join over SVG circles. It writes only the position of a row that it already has.
import { select } from 'd3-selection';
import { createFeed } from '../page/feed.js';

export function createEngine(element, scene) {
  const svg = select(element).append('svg').attr('width', scene.width).attr('height', scene.height);
  const show = (rows) =>
    svg
      .selectAll('circle')
      .data(rows, (row) => row.id)
      .join((enter) => enter.append('circle').attr('r', 3).attr('fill', 'teal'))
      .attr('cx', (row) => row.x)
      .attr('cy', (row) => row.y);
  const nextRows = createFeed(scene);
  return {
    nextRows,
    show,
    populate: () => void show(nextRows()),
    shown: () => new Promise((resolve) => requestAnimationFrame(() => setTimeout(resolve))),
    xOf: (row) =>
      Number(
        svg
          .selectAll('circle')
          .filter(({ id }) => id === row.id)
          .attr('cx'),
      ),
  };
}
