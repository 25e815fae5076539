// Compiles the recipes of docs/frameworks.md, and has each show the same fleet.
import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { compile, compileModule } from 'svelte/compiler';
import { compileScript, parse } from 'vue/compiler-sfc';
import { bundle, REACTS } from './support/bundle';
import { expect, test } from './support/fixtures';
import { screenshot } from './support/screenshot';
import { repoRoot } from './support/server.mjs';

const manual = readFileSync(join(repoRoot, 'docs/frameworks.md'), 'utf8');
const recipeIn = (language) => manual.split(`\`\`\`${language}\n`)[1].split('```')[0];

// Each app mounts the recipe as `mountFleet(element, trucks)`, which gives how to change the trucks and to unmount.
const react = (alias) => ({
  alias,
  recipe: () => recipeIn('tsx'),
  app: () => `
    import { StrictMode } from 'react';
    import { createRoot } from 'react-dom/client';
    import { Fleet } from 'recipe';
    window.mountFleet = (element, trucks) => {
      const root = createRoot(element);
      const change = (edit) => root.render(<StrictMode><Fleet trucks={(edit(trucks), [...trucks])} /></StrictMode>);
      change(() => {});
      return { change, unmount: () => root.unmount() };
    };`,
});

const FRAMEWORKS = {
  ...Object.fromEntries(REACTS.map(([version, alias]) => [`React ${version}`, react(alias)])),
  Vue: {
    recipe: () =>
      compileScript(parse(recipeIn('vue')).descriptor, { id: 'fleet', inlineTemplate: true }).content,
    app: () => `
      import { createApp, reactive } from 'vue';
      import Fleet from 'recipe';
      window.mountFleet = (element, given) => {
        const trucks = reactive(given);
        const app = createApp(Fleet, { trucks });
        app.mount(element);
        return { change: (edit) => edit(trucks), unmount: () => app.unmount() };
      };`,
  },
  Svelte: {
    recipe() {
      const { js, warnings } = compile(recipeIn('svelte'), { filename: 'Fleet.svelte' });
      expect(warnings).toEqual([]);
      return js.code;
    },
    app: () =>
      compileModule(
        `import { mount, unmount } from 'svelte';
        import Fleet from 'recipe';
        window.mountFleet = (target, given) => {
          const trucks = $state(given);
          const app = mount(Fleet, { target, props: { trucks } });
          return { change: (edit) => edit(trucks), unmount: () => unmount(app) };
        };`,
        { filename: 'app.svelte.js' },
      ).js.code,
  },
};

const [RED, BLUE, WHITE] = [
  [255, 0, 0],
  [0, 0, 255],
  [255, 255, 255],
];

for (const [name, { alias, recipe, app }] of Object.entries(FRAMEWORKS)) {
  test(`the recipe for ${name} shows, moves, picks and drops trucks, and ends with its component`, async ({
    page,
  }) => {
    const complaints = [];
    page.on('console', (message) => message.type() === 'error' && complaints.push(message.text()));
    const source = (contents) => ({ contents, loader: 'tsx', resolveDir: repoRoot });
    const setup = (build) => {
      build.onResolve({ filter: /^recipe$/ }, ({ path }) => ({ path, namespace: 'manual' }));
      build.onLoad({ filter: /./, namespace: 'manual' }, () => source(recipe()));
    };
    const plugins = [{ name: 'manual', setup }];
    await page.addScriptTag({
      content: await bundle({ stdin: source(app()), jsx: 'automatic', alias, plugins }),
    });
    const expectColors = (...colors) =>
      expect
        .poll(async () => {
          const at = await screenshot(page);
          return [15, 115, 215].map((x) => at(x, 15).slice(0, 3));
        })
        .toEqual(colors);

    await page.evaluate(async () => {
      const container = () => document.body.appendChild(document.createElement('div'));
      // One that ends while its stage starts must leave nothing, and report nothing.
      const brief = mountFleet(container(), []);
      await new Promise((resolve) => setTimeout(resolve));
      brief.unmount();
      window.fleet = mountFleet(container(), [
        { id: 'a', x: 5, y: 5 },
        { id: 'b', x: 105, y: 5 },
      ]);
    });
    await expectColors(BLUE, BLUE, WHITE);
    await page.mouse.click(115, 15);
    await expectColors(BLUE, RED, WHITE);
    await page.evaluate(() => fleet.change((trucks) => (trucks[1].x = 205)));
    await expectColors(BLUE, WHITE, RED);
    await page.evaluate(() => fleet.change((trucks) => trucks.shift()));
    await expectColors(WHITE, WHITE, RED);
    await page.evaluate(() => fleet.unmount());
    await expect.poll(() => page.workers()).toEqual([]);
    await expect(page.locator('canvas')).toHaveCount(0);
    expect(complaints).toEqual([]);
  });
}
