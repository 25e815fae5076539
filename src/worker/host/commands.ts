import type { RequestContext } from '../assets/environment.js';
import type { Node } from '../scene/node.js';
import type { Scene } from '../scene/scene.js';
import type { Session } from './session.js';

export interface CommandContext extends RequestContext {
  readonly session: Session;
  readonly scene: Scene;
  /** The command's target; the scene's root if the page named none. */
  readonly node: Node;
}

/** What it returns, or its promise settles with, answers the page. Sprites in `args` arrive as `Sprite`s. */
export type Command = (context: CommandContext, ...args: never[]) => unknown;

/** The commands that the page calls by name. Features add theirs. */
export const commands: Record<string, Command> = {};
