import { expect, test } from './support/fixtures';
import { REMOTE_PATHS } from './support/remote-paths.js';
import { runRemotePath } from './support/remote-server.mjs';

REMOTE_PATHS.forEach(({ name, expected }, index) => {
  test(name, async ({ page }) => expect(await runRemotePath(page, index)).toEqual(expected));
});
