// Small helpers for pages. Text goes into the page as text, never as markup.

export function byId<T extends HTMLElement>(id: string, kind: new () => T): T {
  const found = document.getElementById(id);
  if (!(found instanceof kind)) throw new Error(`the page has no ${kind.name} called ${id}`);
  return found;
}

export function element<K extends keyof HTMLElementTagNameMap>(tag: K, className: string, ...children: (Node | string)[]) {
  const made = document.createElement(tag);
  made.className = className;
  made.append(...children);
  return made;
}

export function button(className: string, label: string, onclick: () => void) {
  return Object.assign(element("button", className, label), { type: "button", onclick });
}

export const reasonOf = (error: unknown) => (error instanceof Error ? error.message : String(error));

export const hasFingers = () => matchMedia("(pointer: coarse)").matches;
