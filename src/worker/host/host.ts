import { expose, wrap } from 'comlink';
import { MarkedEndpoint } from '../../shared/endpoint.js';
import { SpriteThreadError } from '../../shared/errors.js';
import type { Notice } from '../../shared/protocol.js';
import { errorToWire, type HostApi, outcomeOf, type PageApi, unwrap } from '../../shared/protocol.js';
import { buildVersion } from '../../shared/version.js';
import type { AssetHost } from '../assets/asset-host.js';
import { workerToken } from '../assets/frame.js';
import { pageThread } from '../assets/page-thread.js';
import { setUpScratchCanvases } from '../assets/scratch-canvas.js';
import { features } from '../registry/registry.js';
import { prepareRenderer, selectRenderer } from '../render/select.js';
import { nextRefresh } from './clock.js';
import { isCrash } from './crash.js';
import type { Scripting } from './session.js';
import { Session } from './session.js';

export interface HostOptions {
  readonly endpoint?: MarkedEndpoint;
  readonly scripting?: Scripting;
  readonly constructorNames?: string[];
  /** Whether the stages outlive an error that users' code leaves uncaught. */
  readonly reportsUncaught?: boolean;
  /** For the default worker, which starts with few features and takes others from the page. */
  readonly runPart?: (script: string) => Promise<void>;
}

/** Serves every stage that the page opens in this worker. Resolves once the page has answered its greeting. */
export async function startHost(options: HostOptions = {}): Promise<void> {
  const { endpoint = new MarkedEndpoint(self), scripting, runPart } = options;
  const page = wrap<PageApi>(endpoint);
  const sessions = new Map<number, Session>();
  const stopped = (message: string, cause?: unknown): void => {
    const error = new SpriteThreadError('worker-failed', message, cause);
    page.stopped(errorToWire(error, ''));
    // The page would pass that on, but it may be blocked.
    for (const { clients } of sessions.values()) for (const client of [...clients]) client.dismiss?.(error);
  };

  const assets: AssetHost = {
    askPage: (name, ...args) => page.answer(name, args).then(unwrap) as never,
    imagesChanged: () => sessions.forEach((session) => void session.imagesChanged()),
    holdFlush: (work) => sessions.forEach((session) => void session.holdFlush(work)),
  };
  const { userAgent } = navigator;
  pageThread.holdsNewCanvases = /Chrom(e|ium)\//.test(userAgent);
  pageThread.holdsImageData = pageThread.holdsShownCanvases = /Gecko\//.test(userAgent);
  pageThread.whenFree = (work) => {
    const done = assets.askPage('ping').then(work);
    assets.holdFlush(done);
    return done;
  };
  if (runPart) {
    features.fetch = async (name) => {
      const script = await assets.askPage('fetchPart', name);
      return () => runPart(script);
    };
  }

  // A policy may let a blob start a worker, but not run in one. Only trying tells.
  const sealed =
    runPart &&
    !features.complete &&
    runPart('').then(
      () => false,
      () => true,
    );

  const raise = (thrown: unknown, where: string): void => {
    if (sessions.size === 0) console.error(thrown);
    for (const session of sessions.values()) session.scene.raise(thrown, where);
  };
  // The engine catches what users' hooks throw. What is left came from their timers, or broke a tick halfway.
  self.addEventListener('error', (event) => {
    event.preventDefault();
    const cause = event.error ?? event.message;
    const message = `The worker crashed: ${event.message}.`;
    if (isCrash(cause)) stopped(`${message} Create the stage again.`, cause);
    else if (options.reportsUncaught) raise(cause, 'Code in the worker');
    else stopped(`${message} Catch that error, or pass { uncaught: 'report' } to serve().`, cause);
  });
  self.addEventListener('unhandledrejection', (event) => {
    event.preventDefault();
    raise(event.reason, 'A promise in the worker');
  });
  // No event tells a page that its worker has closed.
  const close = self.close.bind(self);
  self.close = () => {
    stopped('The worker closed itself. Create the stage again.');
    close();
  };

  const api: HostApi<OffscreenCanvas> = {
    prepare(names, renderer) {
      const work = Promise.all([prepareRenderer(renderer), ...names.map((name) => features.load(name))]);
      return outcomeOf(
        work.then(([choice]) => choice),
        'Starting the worker',
      );
    },
    async open(setup, canvas) {
      const redraw = (): void => sessions.get(setup.id)?.redraw();
      const deliver = (notices: Notice[]): Promise<void> => page.report(setup.id, notices);
      try {
        const selection = await selectRenderer(setup.renderers, canvas, { shared: setup.shared, redraw });
        const session = new Session(setup, selection, { assets, deliver, scripting });
        sessions.set(setup.id, session);
        // A canvas's first picture needs the page, which is free until `createStage` resolves.
        session.display.draw();
        if (!setup.view.hidden) await nextRefresh();
        return undefined;
      } catch (error) {
        return errorToWire(error, 'Starting the renderer');
      }
    },
    apply: (stage, words, values) => sessions.get(stage)?.page.apply(words, values),
    close(stage) {
      sessions.get(stage)?.close();
      sessions.delete(stage);
    },
    ping() {},
  };
  expose(api, endpoint);
  const canDraw =
    typeof OffscreenCanvas === 'function' && new OffscreenCanvas(1, 1).getContext('2d') !== null;
  if (canDraw) setUpScratchCanvases();
  const classNames = scripting?.classNames ?? [];
  return page.ready(workerToken, classNames, canDraw, buildVersion(), await sealed, options.constructorNames);
}
