import '../../../src/worker/all';
import { createScene } from '../../../src/worker/index';

export * from '../../../src/worker/index';

/** A collection whose rows are an `id`, their props, and their children's as `kids`. */
export function collect(options = {}, stage = createScene()) {
  const rows = stage.addCollection({
    key: ({ id }) => id,
    props: ({ id, kids, ...props }) => props,
    children: ({ kids = [] }) => kids,
    ...options,
  });
  /** A tick, and what its promises set off. */
  const step = async (ms) => {
    stage.step(ms);
    await new Promise(setImmediate);
  };
  return { stage, rows, step, onStage: () => stage.children.at(-1).children };
}
