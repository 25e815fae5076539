import { beforeEach, expect, test, vi } from 'vitest';
import { CATALOG } from '../../src/worker/registry/catalog';

// Each test starts with an empty registry.
beforeEach(() => vi.resetModules());
const registry = async () => (await import('../../src/worker/registry/registry')).features;

test('the catalogue lists what the features of each part declare', async () => {
  const features = await registry();
  const declared = {};
  features.add = ([part], ...declarations) => {
    declared[part] = declarations;
  };
  vi.doMock('../../src/worker/parts/core', () => ({}));
  for (const part of Object.keys(CATALOG)) {
    await import(`../../src/worker/parts/${part}.ts`);
    const { props = [], actions = [], commands = [], loads = [], formats = [] } = CATALOG[part];
    const names = (key) => declared[part].flatMap((feature) => Object.keys(feature[key] ?? {}));
    const actual = [
      declared[part].flatMap((feature) => feature.props ?? []),
      names('actions'),
      names('commands'),
      names('formats'),
    ];
    const sorted = (lists) => lists.map((list) => [...list].sort());
    expect(sorted([props, actions, [...commands, ...loads], formats]), part).toEqual(sorted(actual));
  }
});

test('preloading a part brings those that it builds on, and before it', async () => {
  vi.doMock('../../src/main/stage/webkit', () => ({ isWebKit: () => false }));
  const { partsFor } = await import('../../src/main/launch/parts');
  for (const [part, { needs = [] }] of Object.entries(CATALOG)) {
    const parts = partsFor({ preload: [part] });
    expect(parts.slice(0, parts.indexOf(part)), part).toEqual(expect.arrayContaining(needs));
  }
});

test('importing spritethread/worker adds no feature, and the first sprite finds those that need no import', async () => {
  const features = await registry();
  const { Sprite, serve } = await import('../../src/worker/index');
  expect([features.looks, features.commands, features.actions, features.complete]).toEqual([
    [],
    {},
    {},
    false,
  ]);
  expect(new Sprite({ text: 'Hello' }).width).toBeGreaterThan(0);
  expect(features.complete).toBe(false);
  await import('../../src/worker/all');
  serve();
  expect(features.complete).toBe(true);
});

test('a worker that lacks a feature and cannot fetch it names the import, and changes nothing', async () => {
  const { Node } = await import('../../src/worker/scene/node');
  const { assignProps } = await import('../../src/worker/scene/props');
  const node = new Node();
  expect(() => assignProps(node, { x: 5, text: 'Hello' })).toThrow(
    expect.objectContaining({
      code: 'unsupported',
      message: expect.stringMatching(/"text".*spritethread\/worker\/all/),
    }),
  );
  expect(node.x).toBe(0);
  assignProps(node, { x: 5, text: null });
  expect(node.x).toBe(5);
});
