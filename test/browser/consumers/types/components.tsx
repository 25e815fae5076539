import { useRef } from 'react';
import { type SpriteEvent, type SpriteHandle, type Stage as StageHandle, tween } from 'spritethread';
import { Sprite, Stage } from 'spritethread/react';
import { is } from './is.js';
import type { sprites } from './scene.worker.js';

export function Scene({ busy }: { busy: boolean }) {
  const stage = useRef<StageHandle<typeof sprites>>(null);
  const ship = useRef<SpriteHandle>(null);
  return (
    <Stage
      ref={stage}
      width={9}
      camera={{ zoom: 2, transition: 9 }}
      onKeyDown={({ key }) => is<string>()(key)}
      data-kind="map"
    >
      <Sprite
        ref={ship}
        filter={busy ? 'blur(1px)' : undefined}
        run={busy && tween({ x: 1 }, 1)}
        transition={{ ms: 1, easing: 'easeIn' }}
        onPointerDown={({ localX }) => is<number>()(localX)}
        onDoubleClick={() => {}}
        onChange={({ data }) => is<number>()(data)}
        onFrame={({ data }) => is<number>()(data)}
        onDrag={() => {}}
        onDragEnd={() => {}}
        onContextMenu={() => {}}
        onParticlesEnd={() => {}}
        on={{
          score: ({ data }: SpriteEvent<SpriteHandle, number>) => data,
          any: ({ data }) => is<unknown>()(data),
        }}
      />
      {/* @ts-expect-error No such prop. */}
      <Sprite z={1} />
      {/* @ts-expect-error A position is a number. */}
      <Sprite x="1" />
      {/* @ts-expect-error No such event. */}
      <Sprite onMouseDown={() => {}} />
    </Stage>
  );
}
