import { checkIsObject } from '../../../shared/checks.js';
import { fail, unknown } from '../../../shared/errors.js';
import type { Props } from '../../../shared/props.js';
import type { Node } from '../../scene/node.js';
import { nodeOf, type Script } from '../../scene/script.js';
import { destroy, move } from '../../scene/tree.js';
import type { MapModel } from './model/map-model.js';
import { type MapObject, tileObjects } from './model/section.js';

/** For each type of object: a class, or the name that one is served under. */
export type ObjectClasses<Sprite> = Readonly<
  Record<string, string | (new (props: never, object: MapObject) => Sprite)>
>;

interface Classes {
  readonly served: ReadonlyMap<string, unknown>;
  construct(Class: never, props: Props, args: never[]): Node;
}

/** @internal Filled in by `spritethread/worker/maps`, since only a worker of one's own has classes. */
export const spawner: { classes?: Classes } = {};

/** Those of a sprite that stands where the object does, and looks as it did. */
function propsOf(object: MapObject): Props {
  const { x, y, rotation, visible, image, width, height, anchorX, anchorY, flipX, flipY } = object;
  const look = image && { image, width, height, anchorX, anchorY, flipX, flipY };
  return { x, y, ...(rotation && { rotation }), ...(!visible && { visible }), ...look };
}

/** @internal Spawns all or, if a constructor throws, none. */
export function spawnObjects(
  map: MapModel,
  objects: readonly MapObject[],
  parent: Script,
  given: ObjectClasses<unknown> = {},
): unknown[] {
  const { served, construct } =
    spawner.classes ??
    fail(
      'unknown-class',
      'Only a worker of your own has classes to spawn. Add sprites for map.objects instead.',
    );
  const parentNode = nodeOf(parent);
  checkIsObject('classes', given);
  const classes = new Map(served);
  for (const [type, Class] of Object.entries(given)) {
    const found = typeof Class === 'function' ? Class : served.get(Class);
    classes.set(
      type,
      found ?? unknown('unknown-class', 'What the worker passed to serve()', 'class', Class, served.keys()),
    );
  }
  const chosen = objects.filter(({ type }) => classes.has(type));
  const nodes: Node[] = [];
  try {
    for (const object of chosen)
      nodes.push(construct(classes.get(object.type) as never, propsOf(object), [object as never]));
    for (const node of nodes) if (!node.destroyed) move(node, parentNode);
  } catch (error) {
    nodes.forEach(destroy);
    throw error;
  }
  for (const object of chosen) {
    const shown = tileObjects.get(object);
    if (shown) shown.visible = false;
  }
  map.changed();
  return nodes.map((node) => node.sprite);
}
