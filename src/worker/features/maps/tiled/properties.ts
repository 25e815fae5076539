import type { MapProperties } from '../../../../shared/maps/types.js';
import { Fields, isRecord } from '../files/fields.js';

/** Before 1.2, JSON had one object of values and another of their types. */
function propertiesIn(owner: Fields): Fields[] {
  const { properties, propertytypes } = owner.json;
  if (!isRecord(properties)) return owner.list('properties', 'the property');
  return Object.entries(properties).map(
    ([name, value]) =>
      new Fields({ name, value, type: Object(propertytypes)[name] }, owner.file, 'the property'),
  );
}

export function readProperties(owner: Fields): MapProperties {
  return Object.fromEntries(propertiesIn(owner).map((each) => [each.text('name'), typedValue(each, 0)]));
}

function typedValue(property: Fields, depth: number): unknown {
  const type = property.text('type', 'string');
  if (type === 'bool') return property.flag('value', false);
  if (type === 'int' || type === 'float' || type === 'object') return property.number('value', 0);
  if (type !== 'color') return plainValue(property.json.value ?? '', property, depth);
  // CSS wants the alpha last.
  const digits = property.color('value')?.toString(16).padStart(8, '0');
  return digits ? `#${digits.slice(2)}${digits.slice(0, 2).replace('ff', '')}` : null;
}

function plainValue(value: unknown, property: Fields, depth: number): unknown {
  property.checkDepth(depth);
  if (Array.isArray(value)) {
    return value.map((item) =>
      isRecord(item)
        ? typedValue(new Fields(item, property.file, 'an item of a list'), depth + 1)
        : plainValue(item, property, depth + 1),
    );
  }
  if (!isRecord(value)) return value;
  return Object.fromEntries(
    Object.entries(value).map(([name, each]) => [name, plainValue(each, property, depth + 1)]),
  );
}
