import { invalid, unknown } from '../../../../shared/errors.js';
import type { MapLevel } from '../../../../shared/maps/types.js';
import type { Fields } from '../files/fields.js';
import { readFieldValues } from './field-values.js';

export interface ListedLevel {
  readonly level: MapLevel;
  /** What the project has of it, which may only name its file. */
  readonly fields: Fields;
}

/** Of all worlds, in order. A project with one world is that world itself. */
export function listLevels(project: Fields): ListedLevel[] {
  const worlds = project.list('worlds', 'the world');
  return (worlds.length > 0 ? worlds : [project]).flatMap((world) => {
    const layout = world.text('worldLayout', '');
    const isRow = layout === 'LinearHorizontal';
    const isColumn = layout === 'LinearVertical';
    // The levels of a linear world have no places, only an order.
    let along = 0;
    return world.list('levels', 'the level').map((fields) => {
      const width = fields.integer('pxWid', 0, 2 ** 24);
      const height = fields.integer('pxHei', 0, 2 ** 24);
      const level: MapLevel = {
        name: fields.text('identifier'),
        id: fields.text('iid', '') || fields.text('uid'),
        world: world.text('identifier', 'World'),
        x: isRow ? along : isColumn ? 0 : fields.number('worldX', 0),
        y: isColumn ? along : isRow ? 0 : fields.number('worldY', 0),
        width,
        height,
        depth: fields.number('worldDepth', 0),
        neighbours: fields
          .list('__neighbours', 'a neighbour')
          .map((each) => each.text('levelIid', '') || each.text('levelUid')),
        properties: readFieldValues(fields),
      };
      along += isRow ? width : height;
      return { level, fields };
    });
  });
}

export function chooseLevel(project: Fields, listed: ListedLevel[], wanted: unknown = 0): ListedLevel {
  if (typeof wanted !== 'string' && typeof wanted !== 'number')
    invalid('level', 'a name or a number', wanted);
  if (listed.length === 0) project.fail('has no levels');
  const names = listed.map(({ level }) => level.name);
  return (
    listed.find(({ level: { id, name, world } }, at) =>
      [at, id, name, `${world}/${name}`].includes(wanted),
    ) ?? unknown('unknown-level', project.file, 'level', wanted, names)
  );
}
