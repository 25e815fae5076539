import { GL } from './constants.js';

/** A new usage takes an upload of everything, so this many draws in a row must call for it. */
const DRAWS_TO_SWITCH = 8;

/** Makes a vertex array whose first `count` attributes advance with the instance, and leaves it bound. */
export function createInstancedArray(gl: WebGL2RenderingContext, count: number): WebGLVertexArrayObject {
  const vertexArray = gl.createVertexArray();
  gl.bindVertexArray(vertexArray);
  for (let attribute = 0; attribute < count; attribute++) {
    gl.enableVertexAttribArray(attribute);
    gl.vertexAttribDivisor(attribute, 1);
  }
  return vertexArray;
}

/**
 * A buffer whose usage follows how it is written. On Direct3D 11, ANGLE keeps a DYNAMIC_DRAW buffer in main memory and
 * streams all that a call reads from it, for every call. That suits only one that is mostly rewritten anyway.
 */
export class VertexBuffer {
  readonly #gl: WebGL2RenderingContext;
  readonly #handle: WebGLBuffer;
  #bytes = 0;
  #dynamic = false;
  #drawsAgainstUsage = 0;

  /** It is left bound. */
  constructor(gl: WebGL2RenderingContext) {
    this.#gl = gl;
    this.#handle = gl.createBuffer();
    this.bind();
  }

  bind(): void {
    this.#gl.bindBuffer(GL.ARRAY_BUFFER, this.#handle);
  }

  /** Binds it for one draw's uploads. False if it has had to be made afresh, and so needs everything. */
  keep(bytes: number, mostlyRewritten: boolean): boolean {
    this.bind();
    this.#drawsAgainstUsage = mostlyRewritten === this.#dynamic ? 0 : this.#drawsAgainstUsage + 1;
    if (this.#drawsAgainstUsage === DRAWS_TO_SWITCH) {
      this.#dynamic = mostlyRewritten;
      this.#drawsAgainstUsage = 0;
    } else if (bytes === this.#bytes) return true;
    this.#bytes = bytes;
    this.#gl.bufferData(GL.ARRAY_BUFFER, bytes, this.#dynamic ? GL.DYNAMIC_DRAW : GL.STATIC_DRAW);
    return false;
  }

  destroy(): void {
    this.#gl.deleteBuffer(this.#handle);
  }
}
