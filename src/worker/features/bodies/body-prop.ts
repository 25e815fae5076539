import type { Body } from '../../../shared/bodies.js';
import { checkIsObject, checkNumber } from '../../../shared/checks.js';
import { invalid } from '../../../shared/errors.js';
import type { Rectangle } from '../../../shared/viewport.js';
import { warnOfUnknownOptions } from '../../../shared/warnings.js';
import type { Extras } from '../../scene/node.js';
import type { PropHandler } from '../../scene/prop-handler.js';
import { Bodies } from './bodies.js';
import { BodyState } from './body.js';
import { checkField, MOTION_FIELDS } from './body-fields.js';

/** What `get` gives can be set again, so the last three are no mistake. */
const FIELDS = [...MOTION_FIELDS, 'box', 'onGround', 'onCeiling', 'onWall'] as const;

function checkedBox(box: Rectangle): Rectangle {
  checkIsObject('body.box', box as unknown);
  const { x = 0, y = 0, width, height } = box;
  checkNumber('body.box.x', x);
  checkNumber('body.box.y', y);
  checkNumber('body.box.width', width, 0);
  checkNumber('body.box.height', height, 0);
  return Object.freeze({ x, y, width, height });
}

/** What is accepted is only the fields to change, since an action may write them long after, and often. */
export const bodyHandler: PropHandler<BodyState | Body> = {
  accept(value, node) {
    if (node === node.home?.camera || node === node.home?.root)
      invalid('body', 'left unset on the camera and the stage', value);
    const given = value as Body;
    warnOfUnknownOptions('A body', given, FIELDS);
    const change: Record<string, unknown> = {};
    for (const field of MOTION_FIELDS) {
      if (given[field] === undefined) continue;
      checkField(field, given[field]);
      change[field] = given[field];
    }
    if (given.box !== undefined) change.box = given.box === null ? null : checkedBox(given.box);
    return change;
  },

  read: (body): Body => Object.fromEntries(FIELDS.map((field) => [field, body[field]])),

  changed(node, before) {
    const extras = node.extras as Extras;
    const change = extras.body;
    if (change === null) {
      node.home?.system(Bodies).remove(before as BodyState);
      return;
    }
    // A run that goes back puts back what it found.
    const body = (before ?? (change instanceof BodyState ? change : new BodyState(node))) as BodyState;
    if (!(change instanceof BodyState)) Object.assign(body, change);
    extras.body = body;
    body.stir();
    node.scene?.system(Bodies).add(body);
  },

  crossed(node) {
    const body = node.extras.body as BodyState;
    if (node.scene) node.scene.system(Bodies).add(body);
    else node.home?.system(Bodies).remove(body);
  },
};
