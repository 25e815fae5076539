import { spawnSync } from 'node:child_process';
import { bundle, REACTS } from './support/bundle';
import { expect, test } from './support/fixtures';
import { repoRoot } from './support/server.mjs';

for (const [version, alias] of REACTS) {
  test.describe(`React ${version}`, () => {
    let app = '';
    let complaints = [];

    test.beforeAll(async () => {
      app = await bundle({ entryPoints: ['test/browser/support/components-app.js'], alias });
    });

    test.beforeEach(async ({ page }) => {
      complaints = [];
      page.on('console', (message) => message.type() === 'error' && complaints.push(message.text()));
      await page.addScriptTag({ content: app });
      expect(await page.evaluate(() => React.version.split('.')[0])).toBe(version);
    });

    test.afterEach(async ({ page }) => {
      expect([complaints, await page.evaluate(() => errors)]).toEqual([[], []]);
    });

    test('a render sends only what changed, and a prop that goes is reset', async ({ page }) => {
      const seen = await page.evaluate(async () => {
        const ref = React.createRef();
        const inEffect = new Set();
        const Ship = (props) => {
          React.useLayoutEffect(() => void inEffect.add(ref.current), []);
          const inline = {
            line: {
              points: [
                [0, 0],
                [9, 9],
              ],
            },
            run: st.tween({ y: 100 }, 100),
            onClick() {},
          };
          return named('ship', { ref, width: 10, height: 10, ...inline, ...props }, named('flag'));
        };
        const props = () => ({ x: 5, alpha: 0.5, fill: 'red', filter: 'blur(1px)', nineSlice: [1, 1, 1, 1] });
        await show(h(Ship, props()), { camera: { zoom: 2, x: 7 } });
        await stage.step(20);
        const sent = [await show(h(Ship, props()), { camera: { zoom: 2, x: 7 } })];
        ref.current.set({ alpha: 0.25 });
        sent.push(await show(h(Ship, { ...props(), x: 6 }), { camera: { zoom: 2, x: 7 } }));
        await stage.step(20);
        const [before, cameraBefore] = [await ref.current.get(), await stage.camera.get()];
        await show(h(Ship, { x: undefined }));
        const [after, camera] = [await ref.current.get(), await stage.camera.get()];
        return {
          sent,
          before,
          after,
          cameraBefore,
          camera,
          tree: await tree(),
          same: inEffect.size === 1 && inEffect.has(ref.current),
          stages: stages.length,
        };
      });
      expect(seen).toMatchObject({
        sent: [0, 1],
        before: { x: 6, y: 40, alpha: 0.25, fill: 'red', filter: 'blur(1px)' },
        after: { x: 0, y: 40, alpha: 1, fill: null, nineSlice: null },
        cameraBefore: { zoom: 2, x: 7 },
        camera: { zoom: 1, x: 50 },
        tree: 'ship .flag',
        same: true,
        stages: 1,
      });
      expect(seen.after.filter).toBeUndefined();
    });

    test('a mesh keeps nothing that the render has dropped', async ({ page }) => {
      const mesh = await page.evaluate(async () => {
        const ref = React.createRef();
        const vertices = [0, 0, 9, 0, 0, 9];
        await show(h(Sprite, { ref, mesh: { vertices, indices: [2, 1, 0] } }));
        await show(h(Sprite, { ref, mesh: { vertices } }));
        return (await ref.current.get()).mesh;
      });
      expect(mesh).toEqual({ vertices: [0, 0, 9, 0, 0, 9] });
    });

    test('sprites keep the order of their keys, through memoised wrappers and fragments', async ({
      page,
    }) => {
      const orders = ['abc', 'cab', 'dcab', 'bad', 'ebfad', 'dafbe', 'a', 'ba'];
      const seen = await page.evaluate(async (orders) => {
        const made = new Set();
        const count = (handle) => void (handle && made.add(handle));
        const Pair = React.memo(({ name }) =>
          h(React.Fragment, null, named(name, { ref: count }), h('div', null, named(`${name}2`))),
        );
        const trees = [];
        const counts = [];
        for (const order of orders) {
          const pairs = [...order].map((name) => h(Pair, { key: name, name }));
          await show([named('top', null, pairs), named('last')]);
          trees.push(await tree());
          counts.push(made.size);
        }
        return { trees, counts };
      }, orders);
      const treeOf = (order) => `top ${[...order].map((name) => `.${name} .${name}2`).join(' ')} last`;
      expect(seen).toEqual({ trees: orders.map(treeOf), counts: [3, 3, 4, 4, 6, 6, 6, 7] });
    });

    test('a sprite that a wrapper brings in by itself takes its place in the same frame', async ({
      page,
    }) => {
      const seen = await page.evaluate(async () => {
        const box = (name, fill) => named(name, { width: 9, height: 9, fill });
        let setOn = null;
        const Late = () => {
          const [on, set] = React.useState(false);
          setOn = set;
          return on && box('late', 'red');
        };
        await show([h(Late, { key: 0 }), box('cover', 'blue')]);
        const before = (await stage.stats()).draws;
        flushSync(() => setOn(true));
        await settled();
        return [(await stage.stats()).draws - before, await tree(), pixel(await stage.snapshot(), 4, 4)];
      });
      expect(seen).toEqual([1, 'late cover', [0, 0, 255, 255]]);
    });

    test('a transition eases each change, beside the run and the other transitions', async ({ page }) => {
      const states = await page.evaluate(async () => {
        const ref = React.createRef();
        const states = [];
        const transition = { ms: 100, easing: 'linear' };
        const run = st.from({ alpha: 0 }, 200);
        for (const props of [
          { x: 10, tint: 0 },
          { x: 110, y: 100, tint: 0x0000c8, text: 'a', zIndex: 4, filter: 'blur(4px)', run },
          { y: 100, tint: 0x0000c8, run },
          { y: 100, run: st.tween({ rotation: 2 }, 100) },
        ]) {
          await show(h(Sprite, { ref, transition, ...props }));
          await stage.step(50);
          states.push(await ref.current.get());
        }
        return states;
      });
      expect(states).toMatchObject([
        { x: 10, y: 0 },
        { x: 60, y: 50, tint: 100, text: 'a', zIndex: 4, alpha: 0.25, filter: 'blur(2px)' },
        { x: 30, y: 100, tint: 200, text: null, alpha: 0.5, filter: 'blur(1px)' },
        { x: 0, alpha: 0.5, rotation: 1 },
      ]);
    });

    test('an exit plays in place, with the children, and then the sprite is destroyed', async ({ page }) => {
      const seen = await page.evaluate(async () => {
        const ref = React.createRef();
        const exit = st.tween({ alpha: 0 }, 100);
        await show([
          named('a'),
          named(
            'b',
            { ref, exit, access: { role: 'button', label: 'B' } },
            named('child', { exit: st.wait(1) }),
          ),
          named('c'),
        ]);
        const handle = ref.current;
        await show([named('z'), named('a'), named('c')]);
        await stage.step(50);
        const { alpha, pointerEvents, access } = await handle.get();
        const during = await tree();
        await stage.step(50);
        return [ref.current, alpha, pointerEvents, access.disabled, during, await tree(), handle.destroyed];
      });
      expect(seen).toEqual([null, 0.5, false, true, 'z a b .child c', 'z a c', true]);
    });

    test('a filter that goes fades to none and is then unset, unless another has come', async ({ page }) => {
      const filters = await page.evaluate(async () => {
        const ref = React.createRef();
        const filters = [];
        for (const [filter, transition, ms] of [
          ['blur(4px)', 0, 0],
          [undefined, { ms: 100, easing: 'linear' }, 50],
          [undefined, 100, 50],
          ['blur(4px)', 0, 0],
          [undefined, 100, 0],
          ['blur(1px)', 0, 200],
        ]) {
          await show(h(Sprite, { ref, filter, transition }));
          await stage.step(ms);
          filters.push((await ref.current.get()).filter);
        }
        return filters;
      });
      expect(filters).toEqual(['blur(4px)', 'blur(2px)', undefined, 'blur(4px)', 'blur(4px)', 'blur(1px)']);
    });

    test("an effect's timeline ends on the sprites' own props, though StrictMode starts it twice", async ({
      page,
    }) => {
      const title = await page.evaluate(async () => {
        const ref = React.createRef();
        const Hero = () => {
          React.useEffect(() => {
            const run = ref.current.run(st.timeline([{ action: st.from({ y: -80, alpha: 0 }, 100) }]));
            return () => run.cancel();
          }, []);
          return h(Sprite, { ref, y: 20 });
        };
        await show(h(Hero));
        await stage.step(100);
        return ref.current.get();
      });
      expect(title).toMatchObject({ y: 20, alpha: 1 });
    });

    test("a dialog's buttons give the focus back as its exit begins", async ({ page }) => {
      await page.evaluate(() => {
        const button = (label, access, onClick) =>
          named(label, { width: 9, height: 9, onClick, access: { role: 'button', label, ...access } });
        const App = () => {
          const [isOpen, setOpen] = React.useState(false);
          const ok = button('OK', { autofocus: true }, () => setOpen(false));
          return [
            button('Open', {}, () => setOpen(true)),
            button('Other'),
            isOpen && named('dialog', { exit: st.wait(1000) }, ok),
          ];
        };
        return show(h(App));
      });
      for (const name of ['Open', 'OK']) await page.getByRole('button', { name }).press('Enter');
      await expect(page.getByRole('button', { name: 'Open' })).toBeFocused();
      await expect(page.getByRole('button', { name: 'OK' })).not.toHaveAttribute('tabindex');
    });

    test('a bad or endless exit is reported, and leaves no sprite', async ({ page }) => {
      const seen = await page.evaluate(async () => {
        await show([named('a', { exit: st.repeat(st.wait(1)) }), named('b', { exit: { type: 'melt' } })]);
        await show(null);
        return [await tree(), errors.splice(0)];
      });
      expect(seen).toEqual(['', ['invalid-action', 'invalid-action']]);
    });

    test('listeners are those of the latest render', async ({ page }) => {
      const render = (round) =>
        page.evaluate(async (round) => {
          window.heard ??= [];
          const note = (who) => (event) => heard.push(`${who} ${event.type} ${round}`);
          const listeners = round < 3 && { onClick: note('sprite'), onDoubleClick: note('sprite') };
          const props = { width: 50, height: 50, run: st.emit('lapDone'), on: { lapDone: note('sprite') } };
          await show(h(Sprite, { ...props, ...listeners }), { onPointerUp: note('stage') });
          await stage.step(1);
        }, round);
      const heard = () => page.evaluate(() => heard.join());
      await render(1);
      await render(2);
      await page.locator('canvas').dblclick({ position: { x: 9, y: 9 } });
      const twice = 'stage pointerup 2,sprite click 2,'.repeat(2);
      await expect.poll(heard).toBe(`sprite lapDone 1,${twice}sprite dblclick 2`);
      await render(3);
      await page.evaluate(() => heard.splice(0));
      await page.locator('canvas').click({ position: { x: 30, y: 30 } });
      await expect.poll(heard).toBe('stage pointerup 3');
    });

    test('Suspense hides sprites and holds their runs, and an unmount then ends them', async ({ page }) => {
      const seen = await page.evaluate(async () => {
        const gate = makeGate();
        const ref = React.createRef();
        const ship = named('ship', { ref, run: st.tween({ x: 100 }, 100), exit: st.wait(500) });
        const content = () => [
          h(React.Suspense, { key: 0, fallback: named('spinner') }, ship, h(gate.Wait)),
          named('last'),
        ];
        const seen = [];
        const look = async () => {
          await stage.step(10);
          const { visible, x } = await handle.get();
          seen.push([await tree(), visible, x]);
        };
        await show(content());
        const handle = ref.current;
        await look();
        gate.close();
        await show(content());
        await look();
        gate.open();
        await settled(() => document.querySelectorAll('span').length === 2);
        await look();
        gate.close();
        await show(content());
        await show([named('last')]);
        return [...seen, await tree()];
      });
      expect(seen).toEqual([
        ['ship last', true, 10],
        ['ship spinner last', false, 10],
        ['ship last', true, 20],
        'last',
      ]);
    });

    test('a sprite in a portal is shown, and ends at its unmount', async ({ page }) => {
      const seen = await page.evaluate(async () => {
        await show([named('a', null, createPortal(named('b'), document.body), named('c'))]);
        const before = await tree();
        await show([named('a', null, null, named('c'))]);
        return [before, await tree()];
      });
      expect(seen).toEqual(['a .b .c', 'a .c']);
    });

    if (version !== '18') {
      test('a hidden Activity has no sprites until it is shown, and keeps them after', async ({ page }) => {
        const seen = await page.evaluate(async () => {
          const seen = [];
          const box = named('a', { width: 9, height: 9, fill: 'red' });
          for (const mode of ['hidden', 'visible', 'hidden', 'visible']) {
            await show([h(React.Activity, { key: 0, mode }, box), named('b')]);
            seen.push(`${await tree()} ${pixel(await stage.snapshot(), 4, 4)[0]}`);
          }
          return seen;
        });
        expect(seen).toEqual(['b 0', 'a b 255', 'a b 0', 'a b 255']);
      });
    }

    test('a render that is abandoned changes nothing', async ({ page }) => {
      const seen = await page.evaluate(async () => {
        const gate = makeGate();
        const ref = React.createRef();
        const content = (...children) => h(React.Suspense, null, ...children);
        await show(content(named('a', { ref, x: 1 })));
        gate.close();
        React.startTransition(() =>
          root.render(
            scene(content(named('a', { ref, x: 2 }), named('b'), h(gate.Wait)), { background: 'red' }),
          ),
        );
        await settled(() => gate.tries > 0);
        const during = [await tree(), (await ref.current.get()).x, pixel(await stage.snapshot(), 1, 1)];
        return [...during, await show(content(named('a', { ref, x: 1 })))];
      });
      expect(seen).toEqual(['a', 1, [0, 0, 0, 0], 0]);
    });

    test('a new stage gets the sprites, whose components keep their state', async ({ page }) => {
      const seen = await page.evaluate(async () => {
        const Linked = () => {
          const [id] = React.useState(() => `n${Math.random()}`.replace('.', ''));
          const [end, setEnd] = React.useState(null);
          return [named(id, { ref: setEnd }), end && named('link', { line: { points: [[0, 0], end] } })];
        };
        await show(h(Linked));
        const first = await tree();
        await show(h(Linked), { background: 'red', label: 'Map', className: 'map', 'data-kind': 'a' });
        const kept = stages.length;
        await show(h(Linked), { width: 50 });
        return [
          first.endsWith(' link'),
          kept,
          (await tree()) === first,
          stages.map(({ destroyed }) => destroyed),
        ];
      });
      expect(seen).toEqual([true, 1, true, [true, false]]);
      await expect(page.locator('canvas')).toHaveCount(1);
      await page.evaluate(() => root.unmount());
      await expect.poll(() => page.workers()).toEqual([]);
    });

    test('a stage that cannot start shows its fallback, until an option changes', async ({ page }) => {
      await page.evaluate(() =>
        root.render(scene(named('a'), { width: -1, fallback: h('p', null, 'Still') })),
      );
      await expect(page.locator('main')).toHaveText('Still');
      const seen = await page.evaluate(async () => {
        await show(named('a'), { fallback: h('p', null, 'Still') });
        return [await tree(), errors.splice(0)];
      });
      expect(seen).toEqual(['a', ['invalid-value']]);
      await expect(page.locator('p')).toHaveCount(0);
    });

    test('a bad prop, or a sprite with no stage, goes to the error boundary', async ({ page }) => {
      // React 18 tells the window of errors that a boundary catches.
      await page.evaluate(() => addEventListener('error', (event) => event.preventDefault()));
      const left = await page.evaluate(async () => {
        await show([named('a'), h(Boundary, { key: 0 }, named('b', null, named('c', { alhpa: 1 })))]);
        return tree();
      });
      expect(left).toBe('a');
      await expect(page.locator('p')).toContainText('Did you mean "alpha"');
      await page.evaluate(() => root.render(h(Boundary, null, h(Sprite))));
      await expect(page.locator('p')).toContainText('Put it inside a <Stage>');
      complaints = [];
    });

    test('a server renders the container, which then hydrates', async ({ page }) => {
      const contents = `
        import { createElement as h } from 'react';
        import { renderToString } from 'react-dom/server';
        import { Sprite, Stage } from 'spritethread/react';
        console.log(renderToString(h(Stage, { className: 'hero' }, h(Sprite))));`;
      const input = await bundle({ stdin: { contents, resolveDir: repoRoot }, platform: 'node', alias });
      const { stdout, stderr } = spawnSync(process.execPath, { input, encoding: 'utf8', env: {} });
      expect([stdout, stderr]).toEqual(['<div class="hero"><div style="display:none"></div></div>\n', '']);
      const hydrated = await page.evaluate(async (html) => {
        const host = Object.assign(document.body.appendChild(document.createElement('div')), {
          innerHTML: html,
        });
        const container = host.firstChild;
        hydrateRoot(host, scene(named('a'), { className: 'hero' }));
        await settled();
        return [await tree(), container.contains(stage.canvas)];
      }, stdout.trim());
      expect(hydrated).toEqual(['a', true]);
    });
  });
}
