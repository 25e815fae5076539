import type { EntryHandling } from '../registry/feature.js';
import { features } from '../registry/registry.js';
import type { DrawList, Entry, EntryKind } from './draw-list.js';

/** How one renderer deals with one kind of entry. A renderer may ask more of its handlers. */
export interface EntryHandler<Handled extends Entry = Entry> {
  /** False has this entry written as plain quads. */
  takes?(entry: Handled): boolean;
  /** Does what the entry needs done off screen, before its list is drawn. */
  prepare?(entry: Handled): void;
}

/** The handler of a renderer that does best with the quads that an entry stands for. */
export const asQuads = (): EntryHandler => ({ takes: () => false });

/** One renderer's handler for each kind, each made when it is first needed. */
export class EntryHandlers<Handler extends EntryHandler> {
  readonly #byKind = new Map<EntryKind, Handler>();
  readonly #create: (handling: EntryHandling) => Handler | undefined;

  /** `create` gives nothing for a declaration that is about other renderers. */
  constructor(create: (handling: EntryHandling) => Handler | undefined) {
    this.#create = create;
  }

  of(kind: EntryKind): Handler {
    let handler = this.#byKind.get(kind);
    if (handler) return handler;
    for (const handling of features.entries) if (handling.kind === kind) handler ??= this.#create(handling);
    this.#byKind.set(kind, handler as Handler);
    return handler as Handler;
  }

  takes(entry: Entry): boolean {
    return this.of(entry.kind).takes?.(entry) ?? true;
  }

  prepare(list: DrawList): void {
    if (list.entries.size === 0) return;
    list.entries.forEach((entry, slot) => {
      if (list.holds(slot, entry)) this.of(entry.kind).prepare?.(entry);
    });
  }
}
