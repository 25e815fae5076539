import {
  createContext,
  createElement,
  forwardRef,
  useContext,
  useImperativeHandle,
  useInsertionEffect,
  useLayoutEffect,
  useMemo,
  useRef,
} from 'react';
import { type SpriteHandle, SpriteThreadError } from '../index.js';
import { MountedSprite } from './mounted-sprite.js';
import type { SpriteProps } from './props.js';
import type { Component, RefProp } from './react-types.js';
import type { Parent } from './sprite-tree.js';

/** @internal Null while one stage gives way to the next. */
export const ParentContext = createContext<Parent | null | undefined>(undefined);

/** A sprite, under the nearest `Sprite` or `Stage` around it. Its `ref` is the handle. */
export const Sprite: Component<SpriteProps & RefProp<SpriteHandle>> = forwardRef<SpriteHandle, SpriteProps>(
  (props, ref) => {
    const parent = useContext(ParentContext);
    if (parent === undefined)
      throw new SpriteThreadError('not-on-stage', 'This <Sprite> has no stage. Put it inside a <Stage>.');
    const sprite = useMemo(() => parent && new MountedSprite(parent), [parent]);
    const marker = useRef<Element>(null);

    // Before any layout effect, since a child's makes this sprite.
    useInsertionEffect(() => {
      if (sprite) sprite.props = props;
    });
    useLayoutEffect(() => sprite?.tree.attach(sprite, marker.current as Element), [sprite]);
    useLayoutEffect(() => sprite?.show());
    useImperativeHandle(ref, () => (sprite?.handle ?? null) as SpriteHandle, [sprite]);

    const { children } = props;
    return createElement(
      'span',
      { ref: marker },
      children && createElement(ParentContext.Provider, { value: sprite }, children),
    );
  },
);
Sprite.displayName = 'Sprite';
