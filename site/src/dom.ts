// Text reaches the page only through `textContent` and the like, never as markup.

export function byId<T extends HTMLElement>(id: string, kind: new () => T): T {
  const element = document.getElementById(id);
  if (!(element instanceof kind)) throw new Error(`the page has no #${id}`);
  return element;
}

export function make<Tag extends keyof HTMLElementTagNameMap>(
  tag: Tag,
  properties: Partial<Omit<HTMLElementTagNameMap[Tag], "innerHTML" | "outerHTML">>,
  ...children: Node[]
): HTMLElementTagNameMap[Tag] {
  const element = Object.assign(document.createElement(tag), properties);
  element.append(...children);
  return element;
}

/** The line in the header. With a state, also whether the picture is up to date. */
export function say(text: string, state?: "busy" | "current" | "failed"): void {
  byId("status", HTMLElement).textContent = text;
  if (state) document.body.dataset.state = state;
}

/** Covers the stage with the reason why there can be no picture. */
export function giveUp(why: string): void {
  Object.assign(byId("notice", HTMLElement), { textContent: why, hidden: false });
  say("", "failed");
}

export function messageOf(error: unknown): string {
  return error instanceof Error ? error.message : String(error);
}
