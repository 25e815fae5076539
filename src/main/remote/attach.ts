import { Atlas, type AtlasData } from '../../shared/atlas.js';
import { deepCopy } from '../../shared/deep-copy.js';
import { holdLock, onLockFreed } from '../../shared/life-lock.js';
import { isTilemap } from '../../shared/maps/is-tilemap.js';
import type { Frame } from '../assets/public.js';
import type { ServedClasses, UntypedClasses } from '../handles/remote-types.js';
import { SpriteHandle } from '../handles/sprite-handle.js';
import { Link } from '../transport/link.js';
import { readInvitation, takePort } from './invitation.js';
import { PortLine } from './port-line.js';
import { RemoteStage } from './remote-stage.js';

/** When the scene's worker is gone, the page has this many ms to say why. */
const PAGE_PATIENCE = 1000;

export interface Attachment<Shared, Classes extends ServedClasses = UntypedClasses> {
  readonly stage: RemoteStage<Classes>;
  /** What the page gave `connect`, with this thread's own handles to its sprites. */
  readonly shared: Shared;
}

/** Joins the stage whose `connect` gave this port. From then on, commands go straight to the scene. */
export async function attach<
  Shared = Record<string, SpriteHandle>,
  Classes extends ServedClasses = UntypedClasses,
>(port: MessagePort): Promise<Attachment<Shared, Classes>> {
  const page = takePort(port);
  const invitation = await readInvitation(page);
  const line = new PortLine(invitation, page);
  const link = new Link(line, invitation.stage, invitation.client);
  const stage = new RemoteStage<Classes>(link);
  const { shared, lock } = await link.request('attach', [await holdLock(link.ended)]);
  if (lock) {
    const giveUp = (): void => line.fail('worker-failed', "The stage's worker or its page is gone.");
    onLockFreed(lock, link.ended, () => void setTimeout(giveUp, PAGE_PATIENCE));
  }
  return { stage, shared: deepCopy(shared, revive, false) as Shared };
}

function revive(object: object): unknown {
  if ('$atlas' in object) return new Atlas(object.$atlas as AtlasData<Frame>);
  return object instanceof SpriteHandle || isTilemap(object) ? object : undefined;
}
