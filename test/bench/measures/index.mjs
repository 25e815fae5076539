// A measure has a `title`, and a `run(bench)` that gives its `raw` samples, a table of them as `columns` and
// `rows`, the `targets` that they meet or miss, and the `figures` by which two builds are compared.
// One that is `steady` hardly varies from run to run, so a comparison runs it only once.
import { SCENES } from '../scenes.mjs';
import * as batch from './batch.mjs';
import * as billboards from './billboards.mjs';
import * as bitmapLabels from './bitmap-labels.mjs';
import * as blocked from './blocked.mjs';
import * as bodies from './bodies.mjs';
import * as boxes from './boxes.mjs';
import * as churn from './churn.mjs';
import * as collisions from './collisions.mjs';
import * as fewMoving from './few-moving.mjs';
import * as fillRate from './fill-rate.mjs';
import * as filters from './filters.mjs';
import { frameTime } from './frame-time.mjs';
import * as garbage from './garbage.mjs';
import { held } from './held.mjs';
import * as labels from './labels.mjs';
import * as links from './links.mjs';
import { liveData } from './live-data.mjs';
import * as magnified from './magnified.mjs';
import * as maps from './maps.mjs';
import * as masks from './masks.mjs';
import * as memory from './memory.mjs';
import * as mirror from './mirror.mjs';
import { neverFreeze } from './never-freeze.mjs';
import * as pan from './pan.mjs';
import * as particles from './particles.mjs';
import * as pick from './pick.mjs';
import * as quietPage from './quiet-page.mjs';
import * as scaling from './scaling.mjs';
import * as sets from './sets.mjs';
import * as shading from './shading.mjs';
import * as startup from './startup.mjs';
import * as stretched from './stretched.mjs';
import * as subclasses from './subclasses.mjs';
import * as sync from './sync.mjs';
import { timeline, tweens } from './tweens.mjs';

export const MEASURES = {
  blocked,
  'blocked-chromium': neverFreeze('Chromium'),
  'blocked-firefox': neverFreeze('Firefox'),
  'live-data-chromium': liveData('Chromium'),
  'live-data-firefox': liveData('Firefox'),
  sets,
  sync,
  'quiet-page': quietPage,
  mirror,
  ...Object.fromEntries(Object.keys(SCENES).map((name) => [`scene-${name}`, frameTime(name)])),
  'held-moving': held('moving', 'Moving', 10),
  'held-rotating': held('rotating', 'Rotating and scaling', 8),
  'held-translucent': held('translucent', 'Half-transparent rotating', 4),
  'few-moving': fewMoving,
  'fill-rate': fillRate,
  subclasses,
  stretched,
  batch,
  labels,
  'bitmap-labels': bitmapLabels,
  boxes,
  masks,
  filters,
  links,
  billboards,
  maps,
  bodies,
  pan,
  pick,
  shading,
  scaling,
  tweens,
  timeline,
  particles,
  collisions,
  startup,
  memory,
  magnified,
  garbage,
  churn,
};
