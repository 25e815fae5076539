// A component as users write one, with a way for tests to render it and to see what it saw.
import { Activity, Fragment, createElement as h, StrictMode, useEffect } from 'react';
import { flushSync } from 'react-dom';
import { createRoot } from 'react-dom/client';
import { useStage } from '../../../dist/react.js';

const seen = { stages: [], errors: [], effects: 0 };

function makeScene() {
  return function Scene({ options, tag = 'div', url, instead }) {
    const { ref, stage, error } = useStage({ ...options, onError: ({ code }) => seen.errors.push(code) });
    useEffect(() => {
      if (!stage) return;
      seen.effects++;
      if (!seen.stages.includes(stage)) seen.stages.push(stage);
      if (url) stage.loadImage(url).catch(({ code }) => seen.errors.push(`load ${code}`));
      const sprite = stage.add({ image: '/sheet.png' });
      return () => sprite.destroy();
    }, [stage, url]);
    if (error && instead) return h(instead, { ref: instead === 'img' ? null : ref, title: error.code });
    return [h(tag, { ref, key: 'stage' }), error && h('p', { key: 'error' }, error.code)];
  };
}

// React's development build hands its hot-reload entry points to the hook that the test has put in place.
let Scene = makeScene();
const family = { current: Scene };
const families = new Map([[Scene, family]]);
hot.renderer.setRefreshHandler((type) => families.get(type));

const root = createRoot(document.body.appendChild(document.createElement('main')));

Object.assign(window, {
  seen,
  /** Null unmounts the scene. */
  render(props, { mode = 'visible', strict = true } = {}) {
    flushSync(() =>
      root.render(h(strict ? StrictMode : Fragment, null, h(Activity, { mode }, props && h(Scene, props)))),
    );
  },
  renderElement(props) {
    flushSync(() => root.render(h('sprite-stage', props)));
    return document.querySelector('sprite-stage');
  },
  /** Swaps the component's code as React Fast Refresh does, keeping its state. */
  reload() {
    Scene = family.current = makeScene();
    families.set(Scene, family);
    hot.renderer.scheduleRefresh(hot.root, { updatedFamilies: new Set([family]), staleFamilies: new Set() });
  },
});
