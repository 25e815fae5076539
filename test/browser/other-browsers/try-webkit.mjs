// Runs the main paths in WebKitGTK, and counts the frames that reach its screen. It reports, and judges nothing.
// Needs Xvfb and WebKitWebDriver (Debian: xvfb, webkit2gtk-driver), and a built package.
import { spawn } from 'node:child_process';
import { createServer } from 'node:net';
import { setTimeout as sleep } from 'node:timers/promises';
import { isDeepStrictEqual } from 'node:util';
import { startScreen } from '../../bench/harness/screen.mjs';
import { MAIN_PATHS } from './main-paths.js';
import { runPath, startPathsServer } from './server.mjs';

const MARKER = `makeStage({ width: 600, height: 400, autoStart: true }).then(async (stage) => {
  const image = await stage.loadImage(imageData(10, 400, [255, 0, 255, 255]));
  stage.add({ image }).run(st.repeat(st.yoyo(st.tween({ x: 590 }, 3000))));
})`;

async function freePort() {
  const probe = createServer();
  await new Promise((resolve) => probe.listen(0, '127.0.0.1', resolve));
  const { port } = probe.address();
  await new Promise((resolve) => probe.close(resolve));
  return port;
}

const screen = await startScreen(900, 700);
const server = await startPathsServer();
const port = await freePort();
const env = { ...process.env, DISPLAY: screen.display, GDK_BACKEND: 'x11' };
const driver = spawn('WebKitWebDriver', [`--port=${port}`], { env, stdio: 'ignore' });

async function command(path, body, method = 'POST') {
  const response = await fetch(`http://127.0.0.1:${port}${path}`, { method, body: JSON.stringify(body) });
  const { value } = await response.json();
  if (value?.error) throw new Error(`${value.error}: ${value.message}`);
  return value;
}

/** How often the marker moves on the screen in 2 s, while the page runs `activity` for a little longer. */
async function framesShown(evaluate, activity) {
  const done = evaluate(activity);
  await sleep(500);
  const places = [];
  for (const end = performance.now() + 2000; performance.now() < end; await sleep(3)) {
    const row = await screen.readRow(300);
    const place = row.findIndex(
      (blue, at) => at % 4 === 0 && blue > 200 && row[at + 1] < 50 && row[at + 2] > 200,
    );
    if (place !== places.at(-1)) places.push(place);
  }
  await done;
  return places.length - 1;
}

let session;
try {
  await sleep(2000);
  const { sessionId, capabilities } = await command('/session', { capabilities: {} });
  session = `/session/${sessionId}`;
  console.log(capabilities.browserName, capabilities.browserVersion);
  const open = (policy) => command(`${session}/url`, { url: server.pageUrl(policy) });
  const evaluate = (code) =>
    command(`${session}/execute/sync`, {
      script: `return import('/test/browser/support/page.js').then(() => ${code})`,
      args: [],
    });

  for (const [index, { name, policy, needsWebgl, expected }] of MAIN_PATHS.entries()) {
    await open(policy);
    if (needsWebgl && !(await evaluate(`makeStage({ renderer: 'webgl2' }).then(Boolean, () => false)`))) {
      console.log(`n/a   ${name}: workers have no WebGL2`);
      continue;
    }
    const result = await evaluate(runPath(index)).then(JSON.parse, String);
    console.log(
      isDeepStrictEqual(result, expected) ? `ok    ${name}` : `FAILS ${name}: ${JSON.stringify(result)}`,
    );
  }

  await open();
  await evaluate(MARKER);
  await sleep(1000);
  const idle = await framesShown(evaluate, 'new Promise((resolve) => setTimeout(resolve, 3000))');
  const blocked = await framesShown(
    evaluate,
    '(() => { for (const end = Date.now() + 3000; Date.now() < end; ); })()',
  );
  console.log(`Frames on the screen in 2 s: ${idle} with the page idle, ${blocked} with it blocked`);
} finally {
  if (session) await command(session, undefined, 'DELETE').catch(console.error);
  driver.kill();
  await Promise.all([server.close(), screen.close()]);
}
