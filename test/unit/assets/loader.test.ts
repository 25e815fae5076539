import { expect, test } from 'vitest';
import { frameOf } from '../../../src/worker/assets/frame.js';
import { LoadScope } from '../../../src/worker/assets/load-scope.js';
import { Requests } from '../../../src/worker/assets/requests.js';
import { addAwaitedFeatures } from '../../../src/worker/features/awaited.js';
import { addBuiltInFeatures } from '../../../src/worker/features/built-in.js';
import { Loader } from '../../../src/worker/features/images/loader.js';

addBuiltInFeatures();
addAwaitedFeatures();

const newScope = () => new LoadScope({}, new Requests());

test('a thing is made once for a URL, and freed when its last scope lets go', async () => {
  const log = [];
  const make = async (scope) => {
    log.push('made');
    scope.onRelease(() => log.push('freed'));
    return {};
  };
  const [first, second] = [newScope(), newScope()];
  expect(await first.share('thing', 'a', make)).toBe(await second.share('thing', 'a', make));
  first.release();
  first.release();
  expect(log).toEqual(['made']);
  second.release();
  expect(log).toEqual(['made', 'freed']);
});

test('a failure is not remembered', async () => {
  const scope = newScope();
  await expect(scope.share('thing', 'b', () => Promise.reject(new Error('once')))).rejects.toThrow('once');
  expect(await scope.share('thing', 'b', async () => 'twice')).toBe('twice');
});

test("a destroyed stage's loads reject, those under way too", async () => {
  const loader = new Loader({}, '');
  const underWay = loader.load('atlas', new Blob(['{}']));
  loader.release();
  await expect(underWay).rejects.toMatchObject({ code: 'destroyed' });
  await expect(loader.load('atlas', new Blob(['{}']))).rejects.toMatchObject({ code: 'destroyed' });
});

test("another worker's frame is foreign", () => {
  expect(() => frameOf({ $frame: 1, $worker: -1, name: 'ship', width: 1, height: 1 })).toThrow(
    /another stage/,
  );
});
