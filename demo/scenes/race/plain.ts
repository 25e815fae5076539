// The usual way: a canvas loop on the page's thread.
import { DUSK, NIGHT } from '../../art/index.js';
import {
  COLORS,
  HEIGHT,
  PLANE,
  PLANES,
  pose,
  THREAD,
  WIDTH,
} from './course.js';
import { PLOT_TOP, Plot } from './plot.js';

export function loopOnPage(
  canvas: HTMLCanvasElement,
  signal: AbortSignal,
): void {
  const context = canvas.getContext('2d') as CanvasRenderingContext2D;
  const [thread, plane, plot] = [
    new Path2D(THREAD),
    new Path2D(PLANE),
    new Plot(),
  ];

  // A hidden tab gets no frames, and that is no slow frame.
  document.addEventListener('visibilitychange', () => plot.skipGap(), {
    signal,
  });

  requestAnimationFrame(function frame() {
    if (signal.aborted) return;
    const { clientWidth, clientHeight } = canvas;
    const scale =
      devicePixelRatio * Math.min(clientWidth / WIDTH, clientHeight / HEIGHT);
    if (canvas.width !== Math.floor(WIDTH * scale)) {
      canvas.width = WIDTH * scale;
      canvas.height = HEIGHT * scale;
    }
    context.setTransform(scale, 0, 0, scale, 0, 0);
    context.fillStyle = NIGHT;
    context.fillRect(0, 0, WIDTH, HEIGHT);
    context.strokeStyle = DUSK;
    context.lineWidth = 2;
    context.stroke(thread);
    for (let i = 0; i < PLANES; i++) {
      const { x, y, rotation } = pose(i);
      context.save();
      context.translate(x, y);
      context.rotate(rotation);
      context.fillStyle = COLORS[i % COLORS.length];
      context.fill(plane);
      context.restore();
    }
    context.translate(0, PLOT_TOP);
    plot.record();
    plot.draw(context);
    requestAnimationFrame(frame);
  });
}
