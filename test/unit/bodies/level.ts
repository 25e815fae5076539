import '../../../src/worker/entries/bodies';
import '../../../src/worker/entries/maps';
import { bodyOf, createScene } from '../../../src/worker/public';
import { blankFrame } from '../support/session';

export const CELL = 16;
export const TICK = 1000 / 60;
export const FRAMES = Array.from({ length: 8 }, () => blankFrame(CELL, CELL));

/** A wall, a one-way platform, slopes of 45° and the two halves of a gentler one, and grass that is not solid. */
const LEGEND = '#-/\\ab"';
export const SLOPES = { 2: [0, 1], 3: [1, 0], 4: [0, 0.5], 5: [0.5, 1] };
export const SOLID = { tiles: 0, oneWay: 1, slopes: SLOPES };

export const rowsOf = (lines) => lines.map((line) => [...line].map((mark) => LEGEND.indexOf(mark)));

export function level(lines = [], scene = createScene()) {
  const map = lines.length ? scene.createMap({ atlas: FRAMES, rows: rowsOf(lines) }) : null;
  const land = map && scene.add({ tilemap: map, solid: SOLID });
  const contacts = [];
  scene.on('contact', (event) => contacts.push(event));
  /** A box of 10 by 12, placed by the middle of its feet. */
  const add = (x, y, settings = {}, parent = scene) => {
    const sprite = parent.add({ x, y, width: 10, height: 12, anchorX: 0.5, anchorY: 1, body: settings });
    return [sprite, bodyOf(sprite)];
  };
  const play = (ticks, each = () => {}, ms = TICK) => {
    for (let tick = 0; tick < ticks; tick++) {
      scene.step(ms);
      each(tick);
    }
  };
  return { scene, map, land, contacts, add, play };
}
