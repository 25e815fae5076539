import { fail } from '../../shared/errors.js';
import type { Client } from './client.js';
import type { CommandContext, CommandHandlers } from './commands.js';

/**
 * Draws now, and again whenever that had to wait. Then gives what `finish` does. Images that are named from here on
 * are not waited for, as there may be no end to them.
 */
function drawn<Result>(
  client: Client,
  finish: () => Result | Promise<Result>,
  isFirst = true,
): Result | Promise<Result> {
  const { session } = client;
  session.drewInPacket = true;
  session.display.draw();
  session.loop.afterDraw();
  for (const system of session.scene.systems) system.flushed?.();
  const work = [...session.loading, ...(isFirst ? session.namedImages.arrivals(client) : [])];
  if (work.length === 0) return finish();
  return Promise.all(work).then(() =>
    session.loop.closed ? (undefined as Result) : drawn(client, finish, false),
  );
}

function flush<Result>(
  { client, scene }: CommandContext,
  finish: () => Result | Promise<Result>,
): Result | Promise<Result> {
  scene.advance(null);
  return drawn(client, finish);
}

const nothing = (): void => {};

export const stageCommands = {
  start: ({ session }) => session.loop.start(),
  stop: ({ session }) => session.loop.stop(),
  step({ client, session }, ms) {
    if (session.loop.running)
      fail('not-stopped', 'step() needs a stopped stage. Call stop(), or pass autoStart: false.');
    session.loop.tick(ms);
    return drawn(client, nothing);
  },
  flush: (context) => flush(context, nothing),
  snapshot: (context) => flush(context, () => context.session.display.snapshot()),
  stats: ({ session, scene }) => ({
    renderer: session.selection.name,
    rendererReason: session.selection.reason,
    ticks: session.loop.ticks,
    draws: session.display.draws,
    sprites: scene.spriteCount,
    dropped: session.dropped,
    busy: session.loop.busy,
  }),
  view: ({ session }, view) => session.setView(view),
  timeScale({ scene }, scale) {
    scene.timeScale = scale;
  },
  background: ({ session }, color) => session.setBackground(color),
  abort({ client }, request) {
    client.aborters.get(request)?.abort();
    client.aborters.delete(request);
  },
  fail: (_context, code, message) => fail(code, message),
} satisfies Partial<CommandHandlers>;
