import {
  type Atlas,
  repeat,
  type Stage,
  tween,
  velocity,
  yoyo,
} from 'spritethread';
import { CORAL, CREAM, GOLD, LILAC, TEAL } from '../../art/index.js';

const CENTRED = { anchorX: 0.5, anchorY: 0.5 };
const BRASS = `conic-gradient(from 20deg, ${GOLD}, ${CORAL}, ${LILAC}, ${TEAL}, ${GOLD})`;

export function addCabinet(stage: Stage, art: Atlas) {
  const cabinet = stage.add({ x: 360, y: 320, cursor: 'pointer' });
  cabinet.add({
    ...CENTRED,
    width: 480,
    height: 320,
    cornerRadius: 44,
    fill: 'linear-gradient(160deg, #40308c, #191443 70%)',
    stroke: BRASS,
    strokeWidth: 5,
    filter: 'drop-shadow(0 14px 18px #0009)',
  });

  // The bulbs are the dashes of one line.
  const corners = [-214, -134, 214, -134, 214, 88, -214, 88];
  cabinet
    .add({
      line: { points: corners, closed: true, cap: 'round', dash: [0, 26] },
      stroke: CREAM,
      strokeWidth: 7,
    })
    .run(velocity({ dashOffset: -40 }));

  const opening = { ...CENTRED, y: -23, width: 384, height: 180 };
  const pane = cabinet.add({
    ...opening,
    cornerRadius: 28,
    fill: '#fdf0dc',
    mask: 'shape',
  });
  pane.add({
    ...opening,
    y: 0,
    zIndex: 1,
    fill: 'linear-gradient(#191443e0, transparent 30% 70%, #191443e0)',
  });
  cabinet.add({
    ...opening,
    width: 388,
    height: 184,
    cornerRadius: 30,
    stroke: GOLD,
    strokeWidth: 4,
  });
  const payline = pane.add({
    line: {
      points: [-180, 44, -120, 52, 0, 40, 120, 52, 180, 44],
      smooth: true,
      cap: 'round',
    },
    stroke: `linear-gradient(90deg, ${CORAL}, ${LILAC}, ${TEAL})`,
    strokeWidth: 6,
    drawn: 0,
    zIndex: 2,
  });
  const caption = cabinet.add({
    ...CENTRED,
    y: 124,
    font: 'italic 700 22px Georgia, serif',
    fill: LILAC,
  });

  const title = stage.add({
    ...CENTRED,
    x: 360,
    y: 92,
    text: 'Lucky Moth',
    font: 'italic 700 68px Georgia, serif',
    letterSpacing: 2,
    fill: `linear-gradient(${CREAM} 30%, ${GOLD} 55%, ${CORAL} 80%)`,
    filter: `drop-shadow(0 0 9px ${CORAL})`,
  });

  // Each lantern's thread follows it as it swings.
  for (const [x, length, ms] of [
    [52, 250, 2300],
    [668, 190, 1900],
  ]) {
    const swing = stage.add({ x, rotation: -0.07 });
    const thread = stage.add({ stroke: '#fff6' });
    const lantern = swing.add({
      image: art.frame('orb'),
      y: length,
      filter: `hue-rotate(50deg) drop-shadow(0 0 10px ${GOLD})`,
    });
    thread.set({ line: { points: [swing, lantern], inset: [0, 12] } });
    swing.run(repeat(yoyo(tween({ rotation: 0.07 }, ms, 'easeInOutSine'))));
  }
  return { cabinet, pane, title, payline, caption };
}
