// Every way in which an engine draws the scenes. `adapter` names a file in engines/.

const ours = (name, options) => ({ name, ours: true, adapter: 'spritethread', options });
const peer = (name, adapter, options, leftOut) => ({ name, adapter, options, leftOut });

const unlessOnlyMoving = (scene) => (scene.turns || scene.scales) && 'a Blitter can neither rotate nor scale';

export const MODES = [
  ours('spritethread-auto', { renderer: 'auto' }),
  ours('spritethread-auto-batch', { renderer: 'auto', batch: true }),
  ours('spritethread-software', { renderer: 'software' }),
  ours('spritethread-webgl2', { renderer: 'webgl2' }),
  ours('spritethread-canvas2d', { renderer: 'canvas2d' }),
  ...['canvas', 'webgl'].flatMap((renderer) => [
    peer(`pixi-sprites-${renderer}`, 'pixi', { renderer }),
    peer(`pixi-particles-${renderer}`, 'pixi', { renderer, particles: true }),
    {
      ...peer(`pixi-particles-${renderer}-worker`, 'pixi-offscreen', { renderer, particles: true }),
      onlyOnBusyPage: true,
    },
    peer(`phaser-images-${renderer}`, 'phaser', { renderer, layer: 'images' }),
    peer(`phaser-blitter-${renderer}`, 'phaser', { renderer, layer: 'blitter' }, unlessOnlyMoving),
  ]),
  peer('phaser-gpu-layer', 'phaser', { renderer: 'webgl', layer: 'gpuLayer' }),
  peer('konva', 'konva', {}),
  peer('zcanvas', 'zcanvas', { worker: false }),
  peer('zcanvas-worker', 'zcanvas', { worker: true }),
];

/** The mode of that name, with any further options. */
export function mode(name, options) {
  const found = MODES.find((candidate) => candidate.name === name);
  return { ...found, options: { ...found.options, ...options } };
}

/** spritethread driven through page handles. */
export function pageMode(name, options) {
  return { name, ours: true, adapter: 'spritethread-page', options: { renderer: 'auto', ...options } };
}

/** spritethread with one `kind` of thing from page/diagram.js, and its draw calls stubbed. */
export function diagramMode(kind, renderer = 'webgl2') {
  return {
    name: `spritethread-${renderer}, ${kind}`,
    ours: true,
    adapter: 'spritethread-diagram',
    options: { renderer, kind },
  };
}
