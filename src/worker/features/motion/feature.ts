import type { Feature } from '../../registry/feature.js';
import { Along } from './along.js';
import { Follow } from './follow.js';
import { FrameAnimation } from './frame-animation.js';
import { From } from './from.js';
import { Spring, Velocity } from './physics.js';
import { Stagger } from './stagger.js';

/** The actions beyond tweens. */
export const motionFeature: Feature = {
  actions: {
    along: (action, timeline) => new Along(timeline, action),
    follow: (action, timeline) => new Follow(timeline, action),
    from: (action, timeline) => new From(timeline, action),
    play: (action, timeline) => new FrameAnimation(timeline, action),
    spring: (action, timeline) => new Spring(timeline, action),
    stagger: (action, timeline) => new Stagger(timeline, action),
    velocity: ({ ms, rates }, timeline) => new Velocity(timeline, ms ?? Infinity, rates),
  },
};
