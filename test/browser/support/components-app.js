// Gives tests React, the components, and a record of what the page sends to the worker.
import * as React from 'react';
import { createPortal, flushSync } from 'react-dom';
import { createRoot, hydrateRoot } from 'react-dom/client';
import { Sprite, Stage } from '../../../dist/react.js';

const h = React.createElement;
const container = document.body.appendChild(document.createElement('main'));
const root = createRoot(container);
const errors = [];
const stages = [];
let packets = 0;

const { postMessage } = Worker.prototype;
Worker.prototype.postMessage = function (...args) {
  packets++;
  return postMessage.apply(this, args);
};

const keepStage = (stage) => {
  window.stage = stage;
  if (stage && !stages.includes(stage)) stages.push(stage);
};

const scene = (children, props) =>
  h(
    React.StrictMode,
    null,
    h(
      Stage,
      {
        width: 100,
        height: 100,
        autoStart: false,
        renderer: 'canvas2d',
        onError: ({ code }) => errors.push(code),
        ref: keepStage,
        ...props,
      },
      children,
    ),
  );

const pause = () => new Promise((resolve) => setTimeout(resolve, 5));

/** Waits until `isDone`, and then for the worker to catch up. */
async function settled(isDone = () => window.stage) {
  do await pause();
  while (!isDone());
  await window.stage?.flush();
}

class Boundary extends React.Component {
  state = {};
  static getDerivedStateFromError = (error) => ({ error });
  render() {
    return this.state.error ? h('p', null, this.state.error.message) : this.props.children;
  }
}

Object.assign(window, {
  React,
  h,
  Sprite,
  Stage,
  Boundary,
  createPortal,
  flushSync,
  hydrateRoot,
  root,
  scene,
  settled,
  errors,
  stages,
  /** Renders a stage with these children, and gives the number of messages that the render cost. */
  async show(children, props) {
    packets = 0;
    flushSync(() => root.render(scene(children, props)));
    await pause();
    const sent = packets;
    await settled();
    return sent;
  },
  /** A sprite that `tree` tells by its name. */
  named: (name, props, ...children) => h(Sprite, { key: name, tags: [name], ...props }, ...children),
  /** The worker's tree, such as `a .b c`, where b is a child of a. */
  async tree() {
    const lines = [...(await stage.dump()).matchAll(/^( *).*tags\W+(\w+)/gm)];
    return lines
      .map(([, indent, name]) => '.'.repeat((indent.length - lines[0][1].length) / 2) + name)
      .join(' ');
  },
  /** A component that suspends while `gate.closed`. */
  makeGate() {
    let open;
    const gate = {
      closed: null,
      close() {
        gate.closed = new Promise((resolve) => (open = resolve));
      },
      open() {
        gate.closed = null;
        open();
      },
      tries: 0,
      Wait() {
        gate.tries++;
        if (gate.closed) throw gate.closed;
        return null;
      },
    };
    return gate;
  },
});
