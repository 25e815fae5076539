import { expect, test } from 'vitest';
import { Item } from '../../../src/worker/render/draw-list.js';
import { blankFrame, openSession } from '../support/session.js';

test('any number of unloads cost one walk of the scene, and blank their sprites alone', () => {
  let shown = [];
  const draw = (list) => {
    const ids = Array.from({ length: list.count }, (_, slot) => list.words[slot * Item.Words + Item.Region]);
    shown = ids.filter(Boolean);
    list.markDrawn();
  };
  const { session, stage } = openSession({ draw });
  const frames = Array.from({ length: 501 }, () => blankFrame(4, 4));
  for (const image of frames) stage.add({ image });
  session.display.draw();
  let visits = 0;
  const { eachNode } = session;
  session.eachNode = (...args) => ++visits && eachNode.apply(session, args);
  for (const frame of frames.slice(1)) {
    frame.unload();
    session.imagesChanged();
  }
  session.display.draw();
  expect(visits).toBe(502);
  expect(shown).toEqual([frames[0].region.id]);
});
