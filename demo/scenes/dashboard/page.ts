// No worker file: the page sends data, and the default worker makes it move.
import { createStage } from 'spritethread';
import { CORAL, GOLD, image, NIGHT, sheet, TEAL } from '../../art/index.js';
import { byId } from '../../site/dom.js';
import { onResize } from '../../site/observe.js';
import { every } from '../../site/time.js';
import { FLIGHTS, Flight } from './feed.js';
import { addMap } from './map.js';
import { showPanels } from './panels.js';

/** Updates look this far ahead, so flights go on when the next one is late. */
const FORECAST = 2800;

export async function start(signal: AbortSignal): Promise<void> {
  const flights = Array.from({ length: FLIGHTS }, () => new Flight());
  showPanels(flights, 0);

  const label = 'Thousands of flights between seven ports';
  const stage = await createStage(byId('stage'), {
    background: NIGHT,
    label,
    signal,
  });
  const art = await stage.loadAtlas(sheet, { image });
  let map = addMap(stage, art);

  const positions = () => ({
    x: Float32Array.from(flights, ({ x }) => x * stage.width),
    y: Float32Array.from(flights, ({ y }) => y * stage.height),
  });
  for (const flight of flights) flight.advance(0);
  let sent = positions();
  const fleet = stage.addBatch(FLIGHTS, {
    ...sent,
    image: art.frame('dart'),
    scaleX: 0.45,
    scaleY: 0.45,
    cursor: 'pointer',
  });

  // A ring keeps to one flight, and a DOM label keeps to the ring.
  let chosen = 0;
  const tag = byId('tag');
  const circle = {
    shape: 'ellipse',
    width: 22,
    height: 22,
    anchorX: 0.5,
    anchorY: 0.5,
  };
  const ring = stage.add({
    ...circle,
    stroke: GOLD,
    strokeWidth: 2,
    zIndex: 2,
    pointerEvents: false,
  });
  ring.set({ x: sent.x[chosen], y: sent.y[chosen] });
  ring.watch(['stageX', 'stageY'], ({ stageX, stageY }) => {
    tag.style.setProperty('--x', `${(100 * stageX) / stage.width}%`);
    tag.style.setProperty('--y', `${(100 * stageY) / stage.height}%`);
  });
  fleet.on('pointerdown', ({ index = 0, x, y }) => {
    chosen = index;
    ring.set({ x, y });
    update();
  });

  let landings = 0;
  let last = performance.now() - FORECAST;
  function update(): void {
    const now = performance.now();
    const elapsed = Math.min(now - last, FORECAST);
    for (const flight of flights) if (flight.advance(elapsed)) landings++;
    last = now;

    const { x, y } = positions();
    fleet.glide({ x, y }, FORECAST);
    fleet.set({
      rotation: x.map((_, i) => Math.atan2(y[i] - sent.y[i], x[i] - sent.x[i])),
      tint: flights.map(({ late }) => (late ? CORAL : TEAL)),
    });
    ring.glide({ x: x[chosen], y: y[chosen] }, FORECAST);
    sent = { x, y };

    tag.textContent = `ST ${1000 + chosen} to ${flights[chosen].to.name}`;
    showPanels(flights, landings);
  }
  update();
  every(300, signal, update);

  onResize(stage, signal, () => {
    for (const part of map) part.destroy();
    map = addMap(stage, art);
    sent = positions();
    fleet.set(sent);
    ring.set({ x: sent.x[chosen], y: sent.y[chosen] });
    last -= FORECAST;
  });
}
