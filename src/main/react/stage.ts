import {
  createElement,
  type ForwardedRef,
  forwardRef,
  useEffect,
  useImperativeHandle,
  useInsertionEffect,
  useLayoutEffect,
  useMemo,
  useRef,
  useState,
} from 'react';
import type { ServedClasses, UntypedClasses } from '../handles/remote-types.js';
import type { SpriteThreadError, Stage as StageHandle } from '../index.js';
import { DescribedSprite } from './described-sprite.js';
import { isListenerProp, ListenerSet } from './listener-props.js';
import type { Description, ListenerProps } from './props.js';
import type { CSSProperties, ReactNode, RefProp } from './react-types.js';
import { ParentContext } from './sprite.js';
import { SpriteTree } from './sprite-tree.js';
import { type UseStageOptions, useStage } from './use-stage.js';

export interface StageProps extends UseStageOptions, ListenerProps {
  /** The camera's props, with `run` and `transition` as on a `Sprite`. */
  camera?: Description | undefined;
  /** Shown in place of a stage that could not start, or was lost. */
  fallback?: ReactNode;
  children?: ReactNode;
  /** These go to the container, as do `data-` and `aria-` attributes. */
  id?: string | undefined;
  className?: string | undefined;
  style?: CSSProperties | undefined;
}

const isAttribute = (name: string): boolean => /^(id$|className$|style$|data-|aria-)/.test(name);
const isOption = (name: string): boolean =>
  name === 'onError' || !(isAttribute(name) || isListenerProp(name));
const only = (props: object, suits: (name: string) => boolean): object =>
  Object.fromEntries(Object.entries(props).filter(([name]) => suits(name)));

interface ContentProps {
  stage: StageHandle | null;
  props: StageProps;
  stageRef: ForwardedRef<StageHandle>;
  marker: Element;
}

/** All that needs a stage. It is apart so that a server, which never has one, meets no layout effect. */
function Content({ stage, props, stageRef, marker }: ContentProps): ReactNode {
  const latest = useRef(props);
  const mounted = useMemo(() => {
    if (!stage) return null;
    const report = (error: SpriteThreadError): void => (latest.current.onError ?? console.error)(error);
    return {
      tree: new SpriteTree(stage, marker, report),
      listeners: new ListenerSet(stage),
    };
  }, [stage, marker]);
  const camera = useRef<DescribedSprite>(null);

  useInsertionEffect(() => {
    latest.current = props;
  });
  useEffect(() => mounted?.tree.watchMarkers(), [mounted]);
  useLayoutEffect(() => () => mounted?.listeners.update({}), [mounted]);
  useLayoutEffect(() => {
    if (!stage || stage.destroyed) return;
    const { onError: _, ...listeners } = props;
    mounted?.listeners.update(listeners);
    if (camera.current?.handle === stage.camera) return camera.current.update(props.camera ?? {});
    camera.current = new DescribedSprite(stage.camera, {}, () => ({
      x: stage.width / 2,
      y: stage.height / 2,
    }));
    camera.current.update({ ...props.camera, transition: null });
  });
  useImperativeHandle(stageRef, () => stage as StageHandle, [stage]);

  return createElement(ParentContext.Provider, { value: mounted?.tree ?? null }, props.children);
}

const StageWithRef = forwardRef<StageHandle, StageProps>((props, stageRef) => {
  const { children: _, camera: __, fallback, ...rest } = props;
  const { ref, stage, error } = useStage(only(rest, isOption));
  const [marker, setMarker] = useState<Element | null>(null);
  // Children wait for the first stage, so that their effects find handles. They keep their state through later ones.
  const [hasStarted, setHasStarted] = useState(false);
  if (stage && !hasStarted) setHasStarted(true);

  if (error && fallback !== undefined) {
    if (hasStarted) setHasStarted(false);
    return fallback;
  }
  const content = hasStarted && marker && createElement(Content, { stage, props, stageRef, marker });
  const markers = createElement('div', { ref: setMarker, style: { display: 'none' } }, content);
  return createElement('div', { ...only(rest, isAttribute), ref }, markers);
});
StageWithRef.displayName = 'Stage';

/** A stage in a `<div>` of its own, which takes the options of `useStage`. Its `ref` is the stage. */
export const Stage = StageWithRef as <Classes extends ServedClasses = UntypedClasses>(
  props: StageProps & RefProp<StageHandle<Classes>>,
) => ReactNode;
