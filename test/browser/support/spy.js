/**
 * Sets up a worker, by way of its source, that counts calls to WebGL2 and to 2D contexts. It serves a `Spy`,
 * through which a test reads the counts and injects faults.
 */
export function spyOnContexts({ Sprite, serve }) {
  let counts = {};
  const count = (name, amount = 1) => {
    counts[name] = (counts[name] ?? 0) + amount;
  };
  for (const { prototype } of [WebGL2RenderingContext, OffscreenCanvasRenderingContext2D]) {
    for (const [name, { value, get, set }] of Object.entries(Object.getOwnPropertyDescriptors(prototype))) {
      const counted = (original) =>
        function (...args) {
          count(name);
          if (name === 'drawArraysInstanced') count('instances', args[3]);
          if (name === 'bufferSubData') count('uploadedWords', args[4]);
          if (name === 'texSubImage2D' && args[8] instanceof Float32Array)
            count('tableTexels', args[4] * args[5]);
          return original.apply(this, args);
        };
      if (set) Object.defineProperty(prototype, name, { get, set: counted(set) });
      else if (typeof value === 'function' && name !== 'constructor') prototype[name] = counted(value);
    }
  }

  const contexts = new Set();
  const { getContext } = OffscreenCanvas.prototype;
  OffscreenCanvas.prototype.getContext = function (type, options) {
    const context = getContext.call(this, type, options);
    if (context) contexts.add(context);
    return context;
  };
  const liveGl = () =>
    [...contexts].filter((gl) => gl instanceof WebGL2RenderingContext && !gl.isContextLost());
  const next = (target, type) =>
    new Promise((resolve) => target.addEventListener(type, () => setTimeout(resolve), { once: true }));
  let restore;

  class Spy extends Sprite {
    /** The counts since the last time. */
    take() {
      const taken = counts;
      counts = {};
      return taken;
    }
    glContexts() {
      return liveGl().length;
    }
    glErrors() {
      return liveGl()
        .map((gl) => gl.getError())
        .filter(Boolean);
    }
    async loseGl() {
      const [gl] = liveGl();
      const extension = gl.getExtension('WEBGL_lose_context');
      restore = () => {
        extension.restoreContext();
        return next(gl.canvas, 'webglcontextrestored');
      };
      extension.loseContext();
      await next(gl.canvas, 'webglcontextlost');
    }
    async restoreGl() {
      await restore();
    }
    /** No API loses a 2D context, so this does what a loss does to every canvas that may be on the GPU. */
    lose2d() {
      const lost = [...contexts].filter(
        (context) => context.reset && !context.getContextAttributes().willReadFrequently,
      );
      for (const context of lost) {
        context.canvas.dispatchEvent(new Event('contextlost', { cancelable: true }));
        context.reset();
      }
      for (const { canvas } of lost) canvas.dispatchEvent(new Event('contextrestored'));
    }
  }
  serve({ Spy });
}
