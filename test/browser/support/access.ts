import { createRequire } from 'node:module';

/** The browser's own accessibility tree, a line for each node, as `role "name" state=value`, indented by depth. */
export async function treeOf(page) {
  const session = await page.context().newCDPSession(page);
  const { nodes } = await session.send('Accessibility.getFullAXTree');
  await session.detach();
  const byId = new Map(nodes.map((node) => [node.nodeId, node]));
  const told = /^(checked|pressed|selected|expanded|disabled|level|live|valuemin|valuemax)$/;
  const lines = [];
  const visit = ({ role, name, value, description, properties = [], childIds = [], ignored }, depth) => {
    const states = properties
      .filter((each) => told.test(each.name))
      .map((each) => `${each.name}=${each.value.value}`);
    if (value) states.push(`value=${value.value}`);
    if (description) states.push(`description=${description.value}`);
    const isEmpty = role?.value === 'generic' && states.length === 0;
    const counts = !ignored && !isEmpty && !/RootWebArea|InlineTextBox/.test(role.value);
    if (counts)
      lines.push(
        '  '.repeat(depth) + [role.value, JSON.stringify(name?.value ?? ''), ...states.sort()].join(' '),
      );
    for (const id of childIds) if (byId.has(id)) visit(byId.get(id), depth + Number(counts));
  };
  visit(nodes[0], 0);
  return lines;
}

/** What axe-core finds wrong, less its rules for a page as a whole. */
export async function violationsOf(page) {
  await page.addScriptTag({ path: createRequire(import.meta.url).resolve('axe-core/axe.min.js') });
  return page.evaluate(async () => {
    const { violations } = await axe.run(document.body, { rules: { region: { enabled: false } } });
    return violations.map(({ id, nodes }) => `${id}: ${nodes[0].html}`);
  });
}

/** The name of the element that has the focus, once the keys so far have been to the worker and back. */
export function focusedName(page) {
  return page.evaluate(async () => {
    await stage.flush();
    await stage.flush();
    const { activeElement } = stage.canvas.getRootNode();
    return activeElement === document.body
      ? 'body'
      : (activeElement?.ariaLabel ?? activeElement?.textContent);
  });
}

/** Presses each key, and gives the name of what has the focus after each. */
export async function walk(page, ...keys) {
  const names = [];
  for (const key of keys) {
    await page.keyboard.press(key);
    names.push(await focusedName(page));
  }
  return names;
}
