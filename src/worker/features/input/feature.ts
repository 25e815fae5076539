import { type Input, Kind } from '../../../shared/input.js';
import { checkNumber, checkType } from '../../../shared/props.js';
import { commands } from '../../host/commands.js';
import type { Scene } from '../../scene/scene.js';
import { services } from '../../scene/services.js';
import { Collisions } from '../collisions/collisions.js';
import { overlapping, overlaps } from '../collisions/overlap.js';
import { InputSystem } from './input.js';
import { pick } from './pick.js';

const inputs = new WeakMap<Scene, InputSystem>();

function inputOf(scene: Scene): InputSystem {
  if (!inputs.has(scene)) inputs.set(scene, new InputSystem(scene));
  return inputs.get(scene) as InputSystem;
}

const checkTag = (tag: string): void => checkType('A tag', tag, 'string');

export function registerInteraction(): void {
  services.pick = (scene, x, y) => {
    checkNumber('x', x);
    checkNumber('y', y);
    return pick(scene, x, y);
  };
  services.overlaps = overlaps;
  services.overlapping = (node, tag) => {
    checkTag(tag);
    return overlapping(node, tag);
  };
  services.onCollision = (scene, a, b, listener) => {
    checkTag(a);
    checkTag(b);
    const collisions = new Collisions(scene, a, b, listener);
    return () => collisions.stop();
  };
  services.isKeyDown = (scene, key) => {
    checkType('A key', key, 'string');
    const { keys } = inputOf(scene).poll(Kind.Key);
    return keys.size > 0 && (keys.has(key) || [...keys.values()].includes(key.toLowerCase()));
  };
  services.pointer = (scene) => inputOf(scene).poll(Kind.Pointer).primary;

  commands.input = ({ scene }, input: Input) => inputOf(scene).receive(input);
  commands.watchInput = ({ scene, progress }, isOverlay: boolean) => {
    const input = inputOf(scene);
    input.tell = progress;
    input.isOverlay = isOverlay;
    // It lasts as long as the stage, whose end settles it on the page.
    return new Promise(() => {});
  };
}
