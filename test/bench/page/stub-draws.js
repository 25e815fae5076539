/** The vertices, times instances, that stubbed calls were asked for: proof that an engine did its work. */
export const stubbed = { vertices: 0 };

/** Leaves WebGL's script side whole, buffer uploads included, and takes the rasterising away. */
export function stubDraws() {
  const stubs = {
    clear() {},
    drawArrays(_mode, _first, count) {
      stubbed.vertices += count;
    },
    drawElements(_mode, count) {
      stubbed.vertices += count;
    },
    drawArraysInstanced(_mode, _first, count, instances) {
      stubbed.vertices += count * instances;
    },
    drawElementsInstanced(_mode, count, _type, _offset, instances) {
      stubbed.vertices += count * instances;
    },
  };
  Object.assign(WebGLRenderingContext.prototype, stubs);
  Object.assign(WebGL2RenderingContext.prototype, stubs);
}
