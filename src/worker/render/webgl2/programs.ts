import { fail } from '../../../shared/errors.js';
import { GL, Unit } from './constants.js';
import { PRELUDE, quadShaders, type Shaders } from './shaders.js';

/** Milliseconds between asking whether the driver has finished. */
const POLL_INTERVAL = 1;
/** Some drivers run every rung of a shader's ladder of samplers, so the lean shader's is short. */
const FEW_TEXTURES = 4;

export class Program {
  readonly handle: WebGLProgram;
  readonly #gl: WebGL2RenderingContext;
  readonly #locations = new Map<string, WebGLUniformLocation | null>();

  /** Starts to compile and link, and waits for neither. */
  constructor(gl: WebGL2RenderingContext, shaders: Shaders) {
    this.#gl = gl;
    this.handle = gl.createProgram();
    for (const [stage, source] of shaders.entries()) {
      // A lost context gives none.
      const shader = gl.createShader(stage ? GL.FRAGMENT_SHADER : GL.VERTEX_SHADER);
      if (!shader) return;
      gl.shaderSource(shader, PRELUDE + source);
      gl.compileShader(shader);
      gl.attachShader(this.handle, shader);
    }
    gl.linkProgram(this.handle);
  }

  /** What the compiler and the linker had to say. */
  get log(): string {
    const gl = this.#gl;
    const logs = gl.getAttachedShaders(this.handle)?.map((shader) => gl.getShaderInfoLog(shader));
    return `${logs?.join('')}${gl.getProgramInfoLog(this.handle)}`.trim();
  }

  uniform(name: string): WebGLUniformLocation | null {
    if (!this.#locations.has(name)) this.#locations.set(name, this.#gl.getUniformLocation(this.handle, name));
    return this.#locations.get(name) as WebGLUniformLocation | null;
  }
}

/** The programs for one way of reading quads. */
export interface QuadPrograms {
  /** The one that does least for each pixel, of those that can draw such a call. */
  leanest(general: boolean, textureCount: number): Program;
}

/** Every program of one context. They are all compiled before its first draw, so that no frame waits for one. */
export class Programs {
  linked = false;
  readonly #gl: WebGL2RenderingContext;
  readonly #mostTextures: number;
  readonly #all: Program[] = [];
  /** Whether the driver can be asked if it has finished, without waiting until it has. */
  readonly #parallel: boolean;

  constructor(gl: WebGL2RenderingContext, mostTextures: number) {
    this.#gl = gl;
    this.#mostTextures = mostTextures;
    this.#parallel = gl.getExtension('KHR_parallel_shader_compile') !== null;
  }

  add(shaders: Shaders): Program {
    const program = this.create(shaders);
    this.#all.push(program);
    return program;
  }

  /** One that the context can draw without. It is for the caller to await its status. */
  create(shaders: Shaders): Program {
    return new Program(this.#gl, shaders);
  }

  /** Whether the driver accepts the program; null if the context was lost. */
  async statusOf({ handle }: Program): Promise<boolean | null> {
    const gl = this.#gl;
    while (this.#parallel && gl.getProgramParameter(handle, GL.COMPLETION_STATUS_KHR) === false)
      await new Promise((resume) => setTimeout(resume, POLL_INTERVAL));
    // A program from before a loss has no status, even if the context is back.
    return gl.isContextLost() ? null : gl.getProgramParameter(handle, GL.LINK_STATUS);
  }

  /** `reader` is the GLSL that gives each quad. */
  addForQuads(reader: string): QuadPrograms {
    const add = (general: boolean, count: number): Program => this.add(quadShaders(reader, general, count));
    const few = Math.min(FEW_TEXTURES, this.#mostTextures);
    const [leanOne, leanFew] = [add(false, 1), add(false, few)];
    const [generalOne, generalAll] = [add(true, 1), add(true, this.#mostTextures)];
    return {
      leanest(general, textureCount) {
        if (textureCount <= 1) return general ? generalOne : leanOne;
        return general || textureCount > few ? generalAll : leanFew;
      },
    };
  }

  /** Rejects if the driver refuses one. If the context is lost meanwhile it resolves, with `linked` still false. */
  async whenLinked(): Promise<void> {
    const gl = this.#gl;
    const units = Array.from({ length: this.#mostTextures }, (_, unit) => Unit.FirstImage + unit);
    for (const program of this.#all) {
      const accepted = await this.statusOf(program);
      if (accepted === null) return;
      if (!accepted) fail('unsupported', `the driver refused a shader: ${program.log}`);
      gl.useProgram(program.handle);
      gl.uniform1iv(program.uniform('images'), units);
      gl.uniform1i(program.uniform('clips'), Unit.Clips);
      gl.uniform1i(program.uniform('regions'), Unit.Regions);
    }
    this.linked = true;
  }
}
