import { expose, transfer, wrap } from 'comlink';
import { SpriteThreadError } from '../../shared/errors.js';
import {
  errorFromWire,
  errorToWire,
  type HostApi,
  type PageApi,
  type RendererName,
} from '../../shared/protocol.js';
import { environment } from '../assets/environment.js';
import { workerToken } from '../assets/frame.js';
import { setUpScratchCanvases } from '../assets/scratch-canvas.js';
import type { RendererFactory } from '../render/renderer.js';
import { selectRenderer } from '../render/select.js';
import { commands } from './commands.js';
import { Session } from './session.js';
import { spentBuffers, spriteCommands } from './sprite-commands.js';
import { stageCommands } from './stage-commands.js';

/** Features add theirs. */
export const renderers = {} as Record<RendererName, RendererFactory>;

/** Serves every stage that the page opens in this worker. */
export function startHost(classNames: string[]): void {
  const page = wrap<PageApi>(self);
  const sessions = new Map<number, Session>();
  const stopped = (message: string, cause?: unknown): void =>
    void page.stopped(errorToWire(new SpriteThreadError('worker-failed', message, cause), ''));

  Object.assign(commands, stageCommands, spriteCommands);
  environment.imagesChanged = () => sessions.forEach((session) => void session.repaintAll());
  environment.holdFlush = (work) => sessions.forEach((session) => void session.holdFlush(work));
  environment.askPage = async (name, ...args) => {
    const { value, error } = await page.answer(name, args);
    if (error) throw errorFromWire(error);
    return value;
  };

  // The engine catches what users' hooks throw. What is left came from their timers, or broke a tick halfway.
  self.addEventListener('error', (event) => {
    event.preventDefault();
    const cause = event.error ?? event.message;
    stopped(`The worker crashed: ${event.message}. Catch that error, then create the stage again.`, cause);
  });
  self.addEventListener('unhandledrejection', (event) => {
    event.preventDefault();
    for (const session of sessions.values()) session.scene.raise(event.reason, 'A promise in the worker');
  });
  // No event tells a page that its worker has closed.
  const close = self.close.bind(self);
  self.close = () => {
    stopped('The worker closed itself. Create the stage again.');
    close();
  };

  const api: HostApi<OffscreenCanvas> = {
    async open(setup, canvas) {
      const redraw = (): void => sessions.get(setup.id)?.redraw();
      try {
        const selection = await selectRenderer(renderers, setup.renderer, canvas, {
          shared: setup.shared,
          redraw,
        });
        sessions.set(setup.id, new Session(setup, selection, (notices) => page.report(setup.id, notices)));
        return undefined;
      } catch (error) {
        return errorToWire(error, 'Starting the renderer');
      }
    },
    apply(stage, words, values) {
      try {
        sessions.get(stage)?.apply(words, values);
      } catch (error) {
        reportError(error);
      }
      const spent = spentBuffers.splice(0);
      return spent.length ? transfer(spent, spent) : undefined;
    },
    close(stage) {
      sessions.get(stage)?.close();
      sessions.delete(stage);
    },
    ping() {},
  };
  expose(api, self);
  const canDraw =
    typeof OffscreenCanvas === 'function' && new OffscreenCanvas(1, 1).getContext('2d') !== null;
  if (canDraw) setUpScratchCanvases();
  page.ready(workerToken, classNames, canDraw);
}
