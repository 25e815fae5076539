import type { Action, ActionOf, RunEnd, RunResult } from '../../../shared/actions/types.js';
import { isFrame } from '../../../shared/props.js';
import { frameOf } from '../../assets/frame.js';
import type { Feature } from '../../registry/feature.js';
import { futureParent } from '../../scene/ancestry.js';
import { dispatch } from '../../scene/events.js';
import { Node } from '../../scene/node.js';
import { assignProps } from '../../scene/props.js';
import { destroy, move } from '../../scene/tree.js';
import { glide } from './glide.js';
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

function spawn(
  { node, settings: { essential } }: Timeline,
  { props, action, inside }: ActionOf<'spawn'>,
): void {
  const place = inside ? {} : { x: node.x + (props.x ?? 0), y: node.y + (props.y ?? 0) };
  // The camera has no parent, but its position is in the root's space.
  const parent = inside ? node : (futureParent(node) ?? node.home?.root ?? node);
  const child = new Node();
  assignProps(child, { ...props, ...place });
  move(child, parent);
  if (action) new Playback(child, action, 0, { essential }).start(false);
}

const endOf = (playback: Playback, outcome: Promise<RunResult>): Promise<RunEnd> =>
  outcome.then((result) => [result, playback.readTime()]);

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
      return new Cue(timeline, () => spawn(timeline, action));
    },
    destroy(_action, timeline) {
      const { run, sprite: node } = timeline;
      return new Cue(timeline, () => {
        run.selfDestructing ||= node === run.node && node !== node.home?.camera;
        destroy(node);
      });
    },
  },
  // The page has checked the actions that it sends.
  commands: {
    run({ node }, action, paused, id, settings) {
      const playback = new Playback(node, action, id, settings);
      return endOf(playback, playback.startAwaited(paused));
    },
    runEnd({ node }, id) {
      const playback = runnerOf(node).find(id);
      return playback && endOf(playback, playback.nextEnd());
    },
    runTime: ({ node }, id) => runnerOf(node).find(id)?.readTime(),
    steer: ({ node }, id, verb, value) =>
      runnerOf(node)
        .find(id)
        ?.[verb](value as number),
    glide: ({ node }, action, queue) => glide(node, action, queue),
  },
};
