import { listen, notify, type SceneEvent } from '../../scene/events.js';
import type { Node } from '../../scene/node.js';
import { nodeBehind } from '../../scene/script.js';

/** These never reach the group by themselves. */
const NOT_BUBBLING = ['pointerenter', 'pointerleave', 'frame'];

type Naming = (row: Node) => unknown;

/** Brings the rows' events to their group's listeners, each with its row as `sprite`. */
export class RowEvents {
  readonly #group: Node;
  readonly #byType = new Map<string, { users: number; stop(): void; listenOn?(row: Node): void }>();

  constructor(group: Node) {
    this.#group = group;
  }

  /** Call it before listening on the group. `name` gives what the listeners know a row's node as. */
  nameRows(type: string, name: Naming): () => void {
    const use = this.#byType.get(type) ?? {
      users: 0,
      ...(NOT_BUBBLING.includes(type) ? this.#onEachRow(type, name) : this.#onGroup(type, name)),
    };
    this.#byType.set(type, use);
    use.users++;
    return () => {
      if (--use.users > 0) return;
      this.#byType.delete(type);
      use.stop();
    };
  }

  arrived(row: Node): void {
    for (const use of this.#byType.values()) use.listenOn?.(row);
  }

  #onGroup(type: string, name: Naming): { stop(): void } {
    const stop = listen(this.#group, type, (event) => {
      let row = nodeBehind(event.target) ?? null;
      while (row && row.parent !== this.#group) row = row.parent;
      Object.assign(event, { sprite: row && name(row) });
    });
    return { stop };
  }

  #onEachRow(type: string, name: Naming): { stop(): void; listenOn(row: Node): void } {
    const group = this.#group;
    let stoppers: WeakMap<Node, () => void> | null = new WeakMap();
    const relay = (row: Node, event: SceneEvent): void => {
      // One that was off the stage when the listening stopped still has this listener.
      if (!stoppers) return;
      notify(group, Object.assign(event, { sprite: name(row) }));
      // The group may hear the same event in its own right.
      Object.assign(event, { sprite: null });
    };
    const listenOn = (row: Node): void => {
      if (stoppers?.has(row) === false)
        stoppers.set(
          row,
          listen(row, type, (event) => relay(row, event)),
        );
    };
    group.group?.children.forEach(listenOn);
    const stop = (): void => {
      for (const row of group.group?.children ?? []) stoppers?.get(row)?.();
      stoppers = null;
    };
    return { stop, listenOn };
  }
}
