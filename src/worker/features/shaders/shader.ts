import { checkIsObject, checkType } from '../../../shared/checks.js';
import type { Shader, Uniforms } from '../../../shared/drawing/shader.js';
import { fail, invalid, unknown } from '../../../shared/errors.js';
import { checkLimit } from '../../../shared/limits.js';
import type { Node } from '../../scene/node.js';
import type { PropHandler } from '../../scene/prop-handler.js';

const FIELDS = ['source', 'uniforms'];
const LONGEST_SOURCE = 65_536;
const MOST_UNIFORMS = 64;
const NAME = /^(?!gl_|st_|(time|size|pixel|shade|main)$)[a-z]\w*$/i;

/** With no source it is only a change to the uniforms, which a node keeps until it has one. */
export interface KeptShader {
  readonly source: string | undefined;
  readonly uniforms: Uniforms;
}

export const shaderOf = (node: Node): KeptShader | null => node.extras.shader as KeptShader | null;

function uniformOf(name: string, value: unknown): Uniforms[string] {
  if (!NAME.test(name)) invalid("A uniform's name", 'a GLSL name that the shader is not given already', name);
  if (Number.isFinite(value)) return value as number;
  const numbers = Array.isArray(value) || ArrayBuffer.isView(value) ? Array.from(value as number[]) : [];
  if (numbers.length >= 2 && numbers.length <= 4 && numbers.every(Number.isFinite))
    return Object.freeze(numbers);
  return invalid(`The uniform ${name}`, 'a finite number, or a list of two to four', value);
}

function between(
  from: Uniforms[string] | undefined,
  to: Uniforms[string],
  progress: number,
): Uniforms[string] {
  if (typeof to === 'number') return typeof from === 'number' ? from + (to - from) * progress : to;
  if (typeof from !== 'object' || from.length !== to.length) return to;
  return to.map((end, i) => from[i] + (end - from[i]) * progress);
}

export const shaderHandler: PropHandler<KeptShader> = {
  accept(value, node) {
    if (node === node.home?.camera)
      fail('invalid-value', 'The camera cannot have a shader. Give it to a group instead.');
    for (const field in value as object)
      if (!FIELDS.includes(field)) unknown('invalid-value', 'A shader', 'option', field, FIELDS);
    const { source, uniforms = {} } = value as Shader;
    if (source !== undefined) {
      checkType("A shader's source", source, 'string');
      checkLimit("The length of a shader's source", source.length, LONGEST_SOURCE, 'Shorten it.');
    }
    checkIsObject("A shader's uniforms", uniforms);
    const entries = Object.entries(uniforms);
    checkLimit('The number of uniforms', entries.length, MOST_UNIFORMS, 'Pack them into vectors.');
    return {
      source,
      uniforms: Object.fromEntries(entries.map(([name, each]) => [name, uniformOf(name, each)])),
    };
  },

  read: ({ source, uniforms }) => ({ source, uniforms: { ...uniforms } }),

  changed(node, before) {
    const change = shaderOf(node);
    if (!change || change.source !== undefined || !before) return;
    const shader = { source: before.source, uniforms: { ...before.uniforms, ...change.uniforms } };
    Object.assign(node.extras, { shader });
  },

  mixer: (from, to) => (progress) => ({
    source: to.source,
    uniforms: Object.fromEntries(
      Object.entries(to.uniforms).map(([name, end]) => [name, between(from?.uniforms[name], end, progress)]),
    ),
  }),
};
