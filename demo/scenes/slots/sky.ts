import {
  type Atlas,
  along,
  repeat,
  type Stage,
  tween,
  yoyo,
} from 'spritethread';
import { DUSK, NIGHT, TEAL } from '../../art/index.js';

const LOOP =
  'M360 30C620 0 740 150 690 330S480 530 360 515S60 520 30 330S100 60 360 30';

export function addSky(stage: Stage, art: Atlas): void {
  stage.add({
    width: 720,
    height: 540,
    fill: `radial-gradient(60% 50%, #e0508c 30%, ${DUSK} 80%, ${NIGHT})`,
  });
  stage.add({
    x: 360,
    y: 270,
    image: art.frame('spark'),
    particles: {
      rate: 12,
      area: [720, 540],
      speed: 0,
      life: [2000, 4000],
      scale: [0.2, 0.6],
      scaleOverLife: [0, 1, 0],
    },
  });
  for (const [x, y] of [
    [110, 470],
    [600, 480],
  ]) {
    stage
      .add({
        image: art.frame('cloud'),
        x,
        y,
        filter: 'brightness(1.9) blur(4px)',
      })
      .run(repeat(yoyo(tween({ x: '+=40' }, 9000, 'easeInOutSine'))));
  }
  stage
    .add({
      image: art.frame('dart'),
      trail: { ms: 1100, width: 9 },
      stroke: TEAL,
    })
    .run(repeat(along(LOOP, 7000, { orient: true })));
}
