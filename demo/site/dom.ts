export function byId(id: string): HTMLElement;
export function byId<Kind extends HTMLElement>(id: string, kind: new () => Kind): Kind;
export function byId(id: string, kind = HTMLElement): HTMLElement {
  const element = document.getElementById(id);
  if (element instanceof kind) return element;
  throw new Error(`The page has no ${kind.name} with the id "${id}".`);
}

/** A new element. Strings become text, never markup. */
export function make<Tag extends keyof HTMLElementTagNameMap>(
  tag: Tag,
  props: Partial<HTMLElementTagNameMap[Tag]>,
  ...children: (Node | string)[]
): HTMLElementTagNameMap[Tag] {
  const element = Object.assign(document.createElement(tag), props);
  element.append(...children);
  return element;
}

/** Shows a slider's value in words beside it, and has a screen reader speak the same. */
export function slider(id: string, describe: (value: number) => string): HTMLInputElement {
  const input = byId(id, HTMLInputElement);
  const update = (): void => {
    const words = describe(input.valueAsNumber);
    input.setAttribute('aria-valuetext', words);
    input.nextElementSibling?.replaceChildren(words);
  };
  input.oninput = update;
  update();
  return input;
}

/** Says what went wrong where it will be seen, or takes the last message away. */
export function showFailure(error: unknown = ''): void {
  const failure = byId('failure');
  failure.textContent = error instanceof Error ? error.message : String(error);
  if (error) failure.scrollIntoView({ block: 'nearest' });
}
