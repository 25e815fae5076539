import { expect, test } from 'vitest';
import { frameOf } from '../../../src/worker/assets/frame.js';
import { Holder } from '../../../src/worker/assets/holder.js';
import { Loader } from '../../../src/worker/assets/index.js';

test('a thing is made once for a URL, and freed when its last holder lets go', async () => {
  const log = [];
  const make = async (holder) => {
    log.push('made');
    holder.onRelease(() => log.push('freed'));
    return {};
  };
  const [first, second] = [new Holder(), new Holder()];
  expect(await first.share('thing', 'a', make)).toBe(await second.share('thing', 'a', make));
  first.release();
  first.release();
  expect(log).toEqual(['made']);
  second.release();
  expect(log).toEqual(['made', 'freed']);
});

test('a failure is not remembered', async () => {
  const holder = new Holder();
  await expect(holder.share('thing', 'b', () => Promise.reject(new Error('once')))).rejects.toThrow('once');
  expect(await holder.share('thing', 'b', async () => 'twice')).toBe('twice');
});

test("a destroyed stage's loads reject, those under way too", async () => {
  const loader = new Loader('');
  const underWay = loader.loadAtlas(new Blob(['{}']));
  loader.releaseAssets();
  await expect(underWay).rejects.toMatchObject({ code: 'destroyed' });
  await expect(loader.loadAtlas(new Blob(['{}']))).rejects.toMatchObject({ code: 'destroyed' });
});

test("another worker's frame is foreign", () => {
  expect(() => frameOf({ $frame: 1, $worker: -1, name: 'ship', width: 1, height: 1 })).toThrow(
    /another stage/,
  );
});
