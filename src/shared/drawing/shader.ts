/** A number is a `float`, and two to four numbers are a vector. */
export type Uniforms = Readonly<Record<string, number | readonly number[]>>;

export interface Shader {
  /** GLSL ES 3.00 that defines `vec4 shade(vec2 uv)`. Without it, the sprite keeps the source that it has. */
  readonly source?: string;
  readonly uniforms?: Uniforms;
}
