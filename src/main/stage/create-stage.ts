import { transfer } from 'comlink';
import { packColor } from '../../shared/color.js';
import { fail, invalid, SpriteThreadError } from '../../shared/errors.js';
import { nextTask } from '../../shared/next-task.js';
import type { RendererChoice } from '../../shared/protocol.js';
import { errorFromWire, type StageSetup, unwrap } from '../../shared/protocol.js';
import type { ServedClasses, UntypedClasses } from '../handles/remote-types.js';
import { forwardInput } from '../input/index.js';
import { partsFor } from '../launch/parts.js';
import { Layout } from '../layout/layout.js';
import type { Connection } from '../transport/connection.js';
import { connect } from '../transport/connection.js';
import { Link } from '../transport/link.js';
import { checkOptions, type StageOptions } from './options.js';
import { preloadPageCode } from './preload.js';
import { Stage } from './stage.js';
import { assistWebKit, isWebKit } from './webkit.js';

/** Starts a stage on a canvas, or on a fresh canvas inside a container. */
export async function createStage<Classes extends ServedClasses = UntypedClasses>(
  element: HTMLElement,
  options: StageOptions = {},
): Promise<Stage<Classes>> {
  if (typeof Worker === 'undefined' || !globalThis.HTMLCanvasElement?.prototype.transferControlToOffscreen) {
    fail(
      'unsupported',
      'Drawing in a worker needs a browser with OffscreenCanvas. Show a still picture instead.',
    );
  }
  if (element?.nodeType !== 1) invalid('The element', 'a canvas or a container', element);
  checkOptions(options);
  const { signal } = options;
  const aborted = (): SpriteThreadError =>
    new SpriteThreadError('aborted', 'createStage was aborted.', signal?.reason);
  if (signal?.aborted) throw aborted();

  const layout = new Layout(element, options);
  const connection = connect(options);
  const link = new Link(connection);
  let stage: Stage<Classes> | undefined;
  let stopInput: (() => void) | undefined;
  const abort = (): unknown => (stage ? stage.destroy() : link.close(aborted()));
  signal?.addEventListener('abort', abort);
  const closed = new Promise<never>((_, reject) => {
    link.ended.addEventListener('abort', () => {
      const { reason } = link.ended;
      stopInput?.();
      // The last picture of a lost worker stays until the stage is destroyed, which the signal may yet do.
      if (!stage || reason.code === 'destroyed') signal?.removeEventListener('abort', abort);
      reject(reason);
    });
  });

  try {
    // The canvas is spent only once the worker is known to be able to use it.
    const renderers = await Promise.race([prepare(connection, options), closed]);
    link.assertOpen();
    const { view } = layout;
    const canvas = takeControl(layout.canvas);
    const setup: StageSetup = {
      id: link.id,
      view,
      baseUrl: document.baseURI,
      referrer: {
        url: document.URL,
        policy: document.querySelector<HTMLMetaElement>('meta[name=referrer i]')?.content ?? '',
      },
      background: packColor(options.background ?? '#0000'),
      renderers,
      sampling: options.sampling ?? 'linear',
      runsHidden: options.whenHidden === 'run',
      autoStart: options.autoStart ?? true,
      shared: options.share ?? false,
    };
    const failure = await Promise.race([connection.host.open(setup, transfer(canvas, [canvas])), closed]);
    if (failure) throw errorFromWire(failure);
    if (!layout.view.hidden) await Promise.race([pageRendered(layout.owner.current), closed]);
    link.assertOpen();

    layout.onChange = () =>
      link.send('view', [layout.view], { mergeKey: 'view', essential: true, urgent: true });
    if (layout.view !== view) layout.onChange();
    if (isWebKit()) assistWebKit(link, layout.owner);
    stopInput = forwardInput(link, layout, options);
    stage = new Stage(link, layout);
    return stage;
  } catch (error) {
    link.close(error as SpriteThreadError);
    layout.destroy();
    throw error;
  }
}

/** Has the worker get what the options ask for. One that is shared may have started without it. */
async function prepare(connection: Connection, options: StageOptions): Promise<RendererChoice> {
  await Promise.all([connection.ready, preloadPageCode(options)]);
  return unwrap(await connection.host.prepare(partsFor(options), options.renderer ?? 'auto'));
}

/** Until the page has been rendered with the worker's canvas in it, none of the worker's pictures reach the screen. */
function pageRendered(owner: Window): Promise<void> {
  return new Promise((resolve) => {
    // A page that is not being rendered, such as a frame out of view, gets no animation frames.
    const timer = setTimeout(resolve, 100);
    owner.requestAnimationFrame(() => nextTask().then(() => resolve(clearTimeout(timer))));
  });
}

function takeControl(canvas: HTMLCanvasElement): OffscreenCanvas {
  try {
    return canvas.transferControlToOffscreen();
  } catch (cause) {
    const remedy = 'Use a fresh canvas, or pass a container.';
    try {
      // Only a canvas that has been handed over refuses to be asked.
      canvas.getContext('2d');
    } catch {
      fail(
        'canvas-spent',
        `This canvas has been handed to a worker before, which can be done only once. ${remedy}`,
        cause,
      );
    }
    fail('canvas-in-use', `This canvas already has a context. ${remedy}`, cause);
  }
}
