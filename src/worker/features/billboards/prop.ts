import { checkNumber } from '../../../shared/checks.js';
import type { Billboard } from '../../../shared/drawing/billboard.js';
import { invalid } from '../../../shared/errors.js';
import { warnOfUnknownOptions } from '../../../shared/warnings.js';
import { Dependence, type Pen } from '../../render/pen.js';
import type { KeptBillboard } from '../../scene/billboard.js';
import type { Matrix } from '../../scene/matrix.js';
import type { Node } from '../../scene/node.js';
import type { PropHandler } from '../../scene/prop-handler.js';
import { Billboards } from './billboards.js';
import type { Settings } from './spot.js';
import { dropRounding, standUpright } from './upright.js';

const FIELDS = ['offsetX', 'offsetY', 'minZoom', 'maxZoom', 'priority'] as const;

/** A billboard that has been checked. An action may give the same one to many nodes. */
class BillboardData implements KeptBillboard, Settings {
  readonly offsetX: number;
  readonly offsetY: number;
  readonly minZoom: number;
  readonly maxZoom: number;
  readonly priority: number;

  constructor(readonly given: Billboard) {
    this.offsetX = given.offsetX ?? 0;
    this.offsetY = given.offsetY ?? 0;
    this.minZoom = given.minZoom ?? 0;
    this.maxZoom = given.maxZoom ?? Infinity;
    this.priority = given.priority ?? Infinity;
  }

  place(node: Node, own: Matrix): void {
    standUpright(node, own, this);
  }

  prepare(pen: Pen): void {
    pen.dependence |= Dependence.Place;
    dropRounding(pen.space.matrix);
  }
}

function review(node: Node): void {
  node.home?.system(Billboards).review(node);
}

export const billboardHandler: PropHandler<BillboardData> = {
  accept(billboard, node) {
    if (node === node.home?.camera || node === node.home?.root)
      invalid('billboard', 'left unset on the camera and the stage', billboard);
    warnOfUnknownOptions('A billboard', billboard as Billboard, FIELDS);
    const given: Partial<Record<keyof Billboard, number>> = {};
    for (const field of FIELDS) {
      const value = (billboard as Billboard)[field];
      if (value === undefined || value === null || (field === 'maxZoom' && value === Infinity)) continue;
      checkNumber(`billboard.${field}`, value);
      given[field] = value;
    }
    const data = new BillboardData(given);
    if (data.maxZoom < data.minZoom) invalid('billboard.maxZoom', `${data.minZoom} or more`, data.maxZoom);
    return data;
  },
  read: ({ given }): Billboard => ({ ...given }),
  changed: review,
  crossed: review,
};
