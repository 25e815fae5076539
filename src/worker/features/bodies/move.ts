import type { Contact } from '../../../shared/bodies.js';
import { invalid } from '../../../shared/errors.js';
import { Column, PROPS } from '../../../shared/props.js';
import { futureParent, sceneOf } from '../../scene/ancestry.js';
import type { Node } from '../../scene/node.js';
import type { Scene } from '../../scene/scene.js';
import { Bodies } from './bodies.js';
import { BodyState } from './body.js';
import { checkDistance } from './body-fields.js';
import { escapeSolids } from './escape.js';

/** Each has no velocity, and goes in the place of a sprite's own body, which a move must leave as it is. */
const standIns = new WeakMap<Node, BodyState>();

function standInFor(node: Node, own: BodyState | null): BodyState {
  let body = standIns.get(node);
  if (!body) {
    body = new BodyState(node);
    standIns.set(node, body);
  }
  body.shapeLike(own);
  body.readNode();
  if (own !== null) body.isPlaced = own.isPlaced;
  return body;
}

/** Slides a node along what is solid. Gives what it touched, or null for nothing. */
export function moveNode(scene: Scene, node: Node, dx: number, dy: number): Contact<Node>[] | null {
  checkDistance('dx', dx);
  checkDistance('dy', dy);
  if (node.destroyed) return null;
  const parent = futureParent(node);
  if (!parent || sceneOf(parent) !== scene)
    invalid('What stage.move moves', 'a sprite on that stage', node.sprite);
  const bodies = scene.system(Bodies);
  const { slide } = bodies;
  const { sweep, solids, contacts } = slide;
  const own = node.extras.body as BodyState | null;
  own?.readNode();
  const body = standInFor(node, own);
  body.ground = own !== null && own.vy === 0 && dy * own.gravity >= 0 ? own.ground : null;
  if (body.space?.node !== parent) body.space = bodies.spaceOf(parent);
  body.space.update();
  if (body.space.isFlat) return null;
  solids.refreshForMove();
  contacts.beginGathering(body);
  if (escapeSolids(body, slide)) {
    sweep.dx = dx;
    sweep.dy = dy;
    slide.cast(body);
    slide.follow(body);
  }
  if (body.x !== node.x) node.runs?.takeOver(PROPS[Column.X]);
  if (body.y !== node.y) node.runs?.takeOver(PROPS[Column.Y]);
  if (body.writeNode() && node.extras.solid) solids.refreshOne(node);
  if (own !== null) {
    own.readNode();
    own.ground = body.ground;
    own.stir();
  }
  body.ground = null;
  return contacts.endGathering();
}
