// spritethread with the labels of page/diagram.js in a BMFont.
import { createStage } from 'spritethread';
import { FONT_SIZE } from '../page/diagram.js';
import { FRAME_MS } from '../page/motion.js';
import { stageOptions } from './spritethread-stage.js';

const CHARACTERS = [...'0123456789 km'];
const CELL = 2 * FONT_SIZE;

/** Made from the browser's font, as PixiJS makes its own. */
function loadFont(stage) {
  const context = new OffscreenCanvas(CELL * CHARACTERS.length, CELL).getContext('2d');
  Object.assign(context, { font: `${FONT_SIZE}px sans-serif`, fillStyle: 'white' });
  const chars = CHARACTERS.map((character, at) => {
    context.fillText(character, at * CELL, FONT_SIZE);
    const xadvance = context.measureText(character).width;
    const cell = {
      x: at * CELL,
      y: 0,
      width: character.trim() ? Math.ceil(xadvance) : 0,
      height: FONT_SIZE + 1,
    };
    return { id: character.codePointAt(0), ...cell, xoffset: 0, yoffset: 0, xadvance };
  });
  const font = { info: { size: FONT_SIZE }, common: { lineHeight: FONT_SIZE }, pages: [''], chars };
  return stage.loadFont('Digits', new Blob([JSON.stringify(font)]), { image: context.canvas });
}

export async function createEngine(element, scene, options) {
  const url = new URL('spritethread-bitmap-labels.worker.js', import.meta.url);
  const worker = () => new Worker(url, { type: 'module' });
  const stage = await createStage(element, { ...stageOptions(scene, options), worker });
  await loadFont(stage);
  const labels = stage.spawn('Labels');
  return {
    populate: () => labels.call('fill', scene),
    step: () => stage.step(FRAME_MS),
    stop() {},
    async counters() {
      const [{ draws, busy }, vertices] = await Promise.all([stage.stats(), labels.call('vertices')]);
      return { frames: draws, busy, vertices };
    },
  };
}
