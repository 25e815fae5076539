// `art` names a sheet in harness/art.mjs; page/motion.js gives the other fields their meaning.

export function scene(fields) {
  return {
    width: 800,
    height: 600,
    pixelRatio: 1,
    background: '#102030',
    art: 'discs',
    alpha: 1,
    turns: false,
    scales: false,
    pageLoad: 0,
    ...fields,
  };
}

export const SCENES = {
  moving: scene({ title: '3,000 moving', count: 3000 }),
  rotating: scene({ title: '2,000 rotating and scaling', count: 2000, turns: true, scales: true }),
  translucent: scene({ title: '2,000 half-transparent, rotating', count: 2000, turns: true, alpha: 0.5 }),
  large: scene({ title: '8 large, rotating', count: 8, art: 'large', turns: true }),
  ships: scene({ title: '500 of real art, rotating', count: 500, art: 'ships', turns: true }),
  'full-hd': scene({ title: '3,000 moving at 1920×1080', count: 3000, width: 1920, height: 1080 }),
  ordinary: scene({
    title: '200 of real art, rotating, at 1920×1080',
    count: 200,
    art: 'ships',
    turns: true,
    width: 1920,
    height: 1080,
  }),
  retina: scene({ title: '1,000 moving at pixel ratio 2', count: 1000, pixelRatio: 2 }),
  busy: scene({ title: '2,000 moving, page 80% busy', count: 2000, pageLoad: 0.8 }),
};
