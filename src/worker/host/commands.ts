import type { AnswerOf, ArgumentsOf, CommandName, ProgressOf } from '../../shared/commands.js';
import type { Node } from '../scene/node.js';
import type { Scene } from '../scene/scene.js';
import type { Script } from '../scene/script.js';
import type { Client } from './client.js';
import type { Session } from './session.js';

export interface CommandContext<Progress = never> {
  readonly session: Session;
  /** The thread that sent the command. Ids of sprites and requests are its own. */
  readonly client: Client;
  readonly scene: Scene;
  /** The command's target, or the parent of the sprite that it makes; the scene's root if the client named none. */
  readonly node: Node;
  /** Fires when the client aborts the request or goes away, or its stage is destroyed. */
  readonly signal: AbortSignal;
  /** Reaches the client's `onProgress`; only the latest value since the last report is sent. */
  readonly progress: (value: Progress) => void;
}

/**
 * What a handler returns, or its promise settles with, answers the client. A sprite arrives as a `Sprite` where the
 * worker has those.
 */
export type CommandHandlers = {
  [Name in CommandName]: (
    context: CommandContext<ProgressOf<Name>>,
    ...args: ArgumentsOf<Name, Node | Script>
  ) => AnswerOf<Name, Node> | Promise<AnswerOf<Name, Node>>;
};
