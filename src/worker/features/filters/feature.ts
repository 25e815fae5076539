import { fail } from '../../../shared/errors.js';
import type { Feature } from '../../registry/feature.js';
import { EntryKind } from '../../render/draw-list.js';
import { Nesting } from '../../render/layers/layer-kind.js';
import type { PropHandler } from '../../scene/prop-handler.js';
import { Filter, filterOf, mixFilters, NO_FILTER } from './css/filter.js';
import { parseFilter } from './css/parse.js';
import { CanvasFilters } from './renderers/canvas2d.js';
import { SoftwareFilters } from './renderers/software.js';
import { GlFilters } from './renderers/webgl2.js';
import { FilterWriter } from './writer.js';

const MOST_REMEMBERED = 256;
/** Many sprites are given the same text. */
const parsed = new Map<string, Filter>();

const handler: PropHandler<Filter> = {
  accept(text: string, node) {
    if (node === node.home?.camera)
      fail('invalid-value', 'The camera cannot have a filter. Filter a group instead.');
    const current = filterOf(node);
    const filter =
      text === current.text ? current : (parsed.get(text) ?? new Filter(parseFilter(text), text));
    if (parsed.size >= MOST_REMEMBERED) parsed.clear();
    parsed.set(text, filter);
    return filter;
  },
  read: (filter) => filter.text ?? filter.canonical,
  mixer: (from, to) => mixFilters(from ?? NO_FILTER, to ?? NO_FILTER),
};

/** CSS filters. */
export const filtersFeature: Feature = {
  props: ['filter'],
  propHandlers: { filter: handler },
  layers: [
    { nesting: Nesting.Filter, suits: (node) => filterOf(node).functions.length > 0, Writer: FilterWriter },
  ],
  entries: [
    {
      kind: EntryKind.Filtered,
      webgl2: (device) => new GlFilters(device),
      software: (compositor) => new SoftwareFilters(compositor),
      canvas2d: (layers) => new CanvasFilters(layers),
    },
  ],
};
