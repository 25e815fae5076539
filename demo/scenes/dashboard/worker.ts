// The feed, which stands in for a socket. It commands the scene itself, so
// the flights stay live while the page is blocked.
import {
  attach,
  type Frame,
  follow,
  type SpriteHandle,
} from 'spritethread/remote';
import { CORAL, CREAM, GOLD, NIGHT, TEAL } from '../../art/colors.js';
import { Flight } from './flight.js';
import { summarize } from './summary.js';

const SAMPLE_MS = 250;
const ring = { shape: 'ellipse', width: 28, height: 28, stroke: GOLD };
const label = {
  font: 'bold 11px system-ui, sans-serif',
  stroke: NIGHT,
  strokeWidth: 3,
  anchorX: 0.5,
  anchorY: 1,
};

self.onmessage = async ({ ports: [port] }) => {
  const { stage, shared } = await attach<{
    sky: SpriteHandle;
    dart: Frame;
  }>(port);
  const flights = Array.from(
    { length: 300 },
    (_, i) => new Flight(`ST ${100 + i}`),
  );
  let picked = new Set<Flight>();
  let landings = 0;

  const fleet = stage.addCollection<Flight>({
    parent: shared.sky,
    key: ({ name }) => name,
    props: (flight) => ({
      ...flight.pose,
      image: shared.dart,
      tint: picked.has(flight) ? GOLD : flight.isLate ? CORAL : TEAL,
      zIndex: picked.has(flight) ? 1 : 0,
      billboard: {},
      cursor: 'pointer',
      access: {
        role: 'option',
        label: `${flight.name} to ${flight.route.to.name}`,
        description: flight.isLate ? 'Late' : 'On time',
        selected: picked.has(flight),
      },
    }),
    children: (flight) => [
      {
        ...label,
        text: flight.name,
        fill: picked.has(flight) ? GOLD : CREAM,
        billboard: picked.has(flight)
          ? { offsetY: -15, priority: 4 }
          : { offsetY: -7, priority: flight.isLate ? 2 : 1, minZoom: 1.5 },
      },
      picked.has(flight) && { ...ring, anchorX: 0.5, anchorY: 0.5 },
    ],
    glide: { ms: SAMPLE_MS, queue: true },
  });

  function publish(): void {
    fleet.sync(flights);
    postMessage(summarize(flights, [...picked], landings));
  }
  function pick(chosen: Flight[]): void {
    picked = new Set(chosen);
    publish();
  }
  fleet.on('click', ({ row, sprite }) => {
    pick([row]);
    stage.camera.run(follow(sprite, { lag: 400 }));
  });
  stage.on('boxselect', ({ hits }) => {
    const inBox = new Set<unknown>(hits.map(({ target }) => target));
    pick(flights.filter(({ name }) => inBox.has(fleet.get(name))));
  });

  publish();
  setInterval(() => {
    for (const flight of flights) if (flight.advance(SAMPLE_MS)) landings++;
    publish();
  }, SAMPLE_MS);
};
