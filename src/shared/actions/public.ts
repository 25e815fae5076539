export type { Action, Run, RunOptions, RunResult } from './index.js';
