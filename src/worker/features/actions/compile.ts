import type { Action, ActionOf } from '../../../shared/actions/index.js';
import { isFrame } from '../../../shared/props.js';
import { addTo, nodeOf } from '../../api/sprite.js';
import { futureParent } from '../../scene/ancestry.js';
import { dispatch } from '../../scene/events.js';
import type { Node } from '../../scene/node.js';
import { services } from '../../scene/services.js';
import { destroy } from '../../scene/tree.js';
import { Along } from '../motion/along.js';
import { Follow } from '../motion/follow.js';
import { FrameAnimation } from '../motion/frame-animation.js';
import { Spring, Velocity } from '../motion/physics.js';
import { Motion } from './motion.js';
import { Playback } from './playback.js';
import { Cue, Parallel, Series, type Step } from './steps.js';
import type { Timeline } from './timeline.js';
import { Tween } from './tween.js';
import { Stagger, Yoyo } from './yoyo.js';

/** Turns a checked action into steps. It changes nothing, so one that throws leaves the scene as it was. */
export function compile(action: Action, timeline: Timeline): Step {
  const { node } = timeline;
  const part = (inner: Action): Step => compile(inner, timeline);
  switch (action.type) {
    case 'tween':
      return new Tween(timeline, action.ms, action.to, action.easing);
    case 'set':
      return new Tween(timeline, 0, action.props);
    case 'wait':
      return new Motion(timeline, action.ms);
    case 'sequence':
      return new Series(timeline, action.actions.map(part), action.actions.length);
    case 'repeat':
      return new Series(timeline, [part(action.action)], action.times ?? Infinity);
    case 'parallel':
      return new Parallel(action.actions.map(part));
    case 'yoyo': {
      // The commonest yoyo needs no timeline of its own.
      const way = action.action;
      return way.type === 'tween'
        ? new Tween(timeline, way.ms, way.to, way.easing, 2)
        : new Yoyo(timeline, action);
    }
    case 'stagger':
      return new Stagger(timeline, action);
    case 'play':
      return new FrameAnimation(timeline, action);
    case 'spring':
      return new Spring(timeline, action);
    case 'velocity':
      return new Velocity(timeline, action.ms ?? Infinity, action.rates);
    case 'along':
      return new Along(timeline, action);
    case 'follow':
      return new Follow(timeline, action);
    case 'emit':
      return new Cue(timeline, () => dispatch(node, action.name, { data: action.data }));
    case 'spawn':
      if (isFrame(action.props.image)) services.frameOf(action.props.image);
      return new Cue(timeline, () => spawn(node, action));
    case 'destroy':
      return new Cue(timeline, () => {
        const { run } = timeline;
        run.selfDestructing ||= node === run.node && node !== node.home?.camera;
        destroy(node);
      });
  }
}

function spawn(node: Node, { props, action, inside }: ActionOf<'spawn'>): void {
  const place = inside ? {} : { x: node.x + (props.x ?? 0), y: node.y + (props.y ?? 0) };
  // The camera has no parent, but its position is in the root's space.
  const parent = inside ? node : (futureParent(node) ?? node.home?.root ?? node);
  const sprite = addTo(parent, { ...props, ...place });
  if (action) new Playback(nodeOf(sprite), action).start(false);
}
