import { stubbed } from './stub-draws.js';

/**
 * The running half of an engine whose frame is one synchronous call. `gl` is its WebGL context, if it has
 * one. A 2D canvas needs no such care: the browser rasterises it before it grants another animation frame.
 */
export function frameLoop(drawFrame, gl) {
  const pixel = new Uint8Array(4);
  let frames = 0;
  let busy = 0;
  let request = 0;

  function step() {
    const began = performance.now();
    drawFrame();
    busy += performance.now() - began;
    frames++;
  }
  function loop() {
    request = requestAnimationFrame(loop);
    step();
  }
  return {
    step,
    start() {
      request = requestAnimationFrame(loop);
    },
    stop() {
      cancelAnimationFrame(request);
      // Reading a pixel waits for all the drawing that is still queued.
      gl?.readPixels(0, 0, 1, 1, gl.RGBA, gl.UNSIGNED_BYTE, pixel);
    },
    counters: () => ({ frames, busy, vertices: stubbed.vertices }),
  };
}
