export type * from './billboard.js';
export type * from './blob.js';
export type * from './line.js';
export type * from './mask.js';
export type * from './mesh.js';
export type * from './shader.js';
export type * from './spans.js';
