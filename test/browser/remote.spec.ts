import { expect, test } from './support/fixtures';
import { REMOTE_PATHS } from './support/remote-paths.js';
import { runRemotePath } from './support/remote-server.mjs';

REMOTE_PATHS.forEach(({ name, expected }, index) => {
  test(name, async ({ page }) => expect(await runRemotePath(page, index)).toEqual(expected));
});

test("a thread's button is in the page's accessibility tree, and the thread hears the pointer and the keys", async ({
  page,
}) => {
  await page.evaluate(async () => {
    const { attachThread } = await import('./threads.js');
    window.thread = await attachThread(await makeStage());
    await thread(() => {
      self.clicks = 0;
      const access = { role: 'button', label: 'Launch' };
      stage.add({ width: 40, height: 40, fill: 'red', access }).on('click', () => clicks++);
      return stage.flush();
    });
  });
  const heard = () => page.evaluate(() => thread(() => clicks));
  await page.getByRole('button', { name: 'Launch' }).press('Enter');
  await expect.poll(heard).toBe(1);
  await page.mouse.click(20, 20);
  await expect.poll(heard).toBe(2);
});

test("a thread knows the stage's size, also once that has changed", async ({ page }) => {
  await page.evaluate(async () => {
    const { attachThread } = await import('./threads.js');
    const stage = await makeStage({ width: undefined });
    window.thread = await attachThread(stage);
    stage.canvas.parentNode.style.width = '300px';
  });
  await expect.poll(() => page.evaluate(() => thread(() => [stage.width, stage.height]))).toEqual([300, 100]);
});

test("a stage that is attached on its own page refuses the page's handles by name, and the reverse", async ({
  page,
}) => {
  const seen = await page.evaluate(async () => {
    const { attach } = await import('/dist/remote.js');
    const stage = await makeStage();
    const { stage: attached } = await attach(stage.connect());
    const [ours, theirs] = [stage.add(), attached.add()];
    const hooks = { key: (row) => row, props: () => ({ mask: ours }) };
    const attempts = [
      () => attached.add(ours),
      () => attached.boundsOf(ours),
      () => theirs.set({ mask: ours }),
      () => theirs.run(st.follow(ours)),
      () => attached.addCollection({ ...hooks, parent: ours }),
      () => attached.addCollection(hooks).sync([1]),
      () => stage.add(theirs),
      () => stage.connect({ theirs }),
      () => stage.pin(document.createElement('p'), theirs),
    ];
    const failures = await Promise.all(attempts.map(failure));
    await attached.flush();
    return failures.map((each) => each?.code);
  });
  expect(seen).toEqual(Array(9).fill('foreign-handle'));
});
