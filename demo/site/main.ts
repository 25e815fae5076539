import { start as dashboard } from '../scenes/dashboard/page.js';
import { start as level } from '../scenes/level/page.js';
import { start as race } from '../scenes/race/page.js';
import { start as shooter } from '../scenes/shooter/page.js';
import { start as slots } from '../scenes/slots/page.js';
import { start as stress } from '../scenes/stress/page.js';
import { start as viewer } from '../scenes/viewer/page.js';
import { offerBlocking } from './block.js';
import { byId, showFailure } from './dom.js';
import { showSource } from './source.js';

/** A scene finds its template in the document, and ends all that it started when the signal aborts. */
const scenes: Record<string, (signal: AbortSignal) => Promise<void>> = {
  race,
  shooter,
  level,
  slots,
  dashboard,
  stress,
  viewer,
};

let visit: AbortController | undefined;

async function route(): Promise<void> {
  const asked = location.hash.slice(1);
  const name = Object.hasOwn(scenes, asked) ? asked : 'race';
  visit?.abort();
  visit = new AbortController();
  const { signal } = visit;

  for (const link of byId('scenes').querySelectorAll('a')) {
    link.ariaCurrent = link.hash === `#${name}` ? 'page' : null;
    if (link.ariaCurrent) document.title = `${link.text} · spritethread`;
  }
  byId('scene').replaceChildren(byId(`${name}-scene`, HTMLTemplateElement).content.cloneNode(true));
  showFailure();
  showSource(name);
  try {
    await scenes[name](signal);
  } catch (error) {
    if (!signal.aborted) showFailure(error);
  }
}

addEventListener('hashchange', route);
offerBlocking();
route();
