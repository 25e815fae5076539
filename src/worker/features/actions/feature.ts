import type { Action, ActionOf } from '../../../shared/actions/types.js';
import { isFrame } from '../../../shared/props.js';
import { frameOf } from '../../assets/frame.js';
import type { Feature } from '../../registry/feature.js';
import { futureParent } from '../../scene/ancestry.js';
import { dispatch } from '../../scene/events.js';
import { Node } from '../../scene/node.js';
import { assignProps } from '../../scene/props.js';
import { destroy, move } from '../../scene/tree.js';
import { Motion } from './motion.js';
import { Parallel } from './parallel.js';
import { Playback } from './playback.js';
import { runnerOf } from './runner.js';
import type { Step } from './steps.js';
import { Cue, compile, Series } from './steps.js';
import type { Timeline } from './timeline.js';
import { Tween } from './tween.js';
import { Yoyo } from './yoyo.js';

const compileEach = (actions: readonly Action[], timeline: Timeline): Step[] =>
  actions.map((action) => compile(action, timeline));

function spawn(node: Node, { props, action, inside }: ActionOf<'spawn'>): void {
  const place = inside ? {} : { x: node.x + (props.x ?? 0), y: node.y + (props.y ?? 0) };
  // The camera has no parent, but its position is in the root's space.
  const parent = inside ? node : (futureParent(node) ?? node.home?.root ?? node);
  const child = new Node();
  assignProps(child, { ...props, ...place });
  move(child, parent);
  if (action) new Playback(child, action).start(false);
}

/** Runs, with tweens and the ways to combine actions. */
export const actionsFeature: Feature = {
  actions: {
    tween: ({ ms, to, easing }, timeline) => new Tween(timeline, ms, to, easing),
    set: ({ props }, timeline) => new Tween(timeline, 0, props),
    wait: ({ ms }, timeline) => new Motion(timeline, ms),
    sequence: ({ actions }, timeline) => new Series(timeline, compileEach(actions, timeline), actions.length),
    repeat: ({ action, times }, timeline) =>
      new Series(timeline, [compile(action, timeline)], times ?? Infinity),
    parallel: ({ actions }, timeline) => new Parallel(timeline, compileEach(actions, timeline)),
    yoyo(action, timeline) {
      // The commonest yoyo needs no timeline of its own.
      const way = action.action;
      return way.type === 'tween'
        ? new Tween(timeline, way.ms, way.to, way.easing, 2)
        : new Yoyo(timeline, action);
    },
    emit: ({ name, data }, timeline) => new Cue(timeline, () => dispatch(timeline.node, name, { data })),
    spawn(action, timeline) {
      if (isFrame(action.props.image)) frameOf(action.props.image);
      return new Cue(timeline, () => spawn(timeline.node, action));
    },
    destroy: (_action, timeline) =>
      new Cue(timeline, () => {
        const { run, node } = timeline;
        run.selfDestructing ||= node === run.node && node !== node.home?.camera;
        destroy(node);
      }),
  },
  // The page has checked the actions that it sends.
  commands: {
    run: ({ node }, action, paused, id) => new Playback(node, action, id).startAwaited(paused),
    steer: ({ node }, id, verb, value) =>
      runnerOf(node)
        .find(id)
        ?.[verb](value as number),
    glide: ({ node }, action) => new Playback(node, action).start(false),
  },
};
