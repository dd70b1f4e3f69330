// The dialog that offers the examples, or the user's own files.

import { byId, element } from "./dom.ts";
import type { SourceFile } from "./files.ts";

export interface Example extends SourceFile {
  /** The address of a frame, if the program draws. */
  picture?: string;
}

const dialog = byId("chooser", HTMLDialogElement);

export function offer(title: string, className: "gallery" | "own", items: HTMLElement[]) {
  byId("chooser-title", HTMLElement).textContent = title;
  byId("choices", HTMLElement).replaceChildren(...items);
  dialog.className = className;
  dialog.showModal();
  dialog.querySelector<HTMLElement>("button.choice")?.focus();
}

/** A program is described by its first line. */
export function choice({ name, text }: SourceFile, choose: (name: string) => void): HTMLElement {
  const summary = text.trimStart().split("\n", 1)[0].replace(/^\\ /, "").slice(0, 160);
  const button = element("button", "choice", element("b", "", name), element("span", "", summary));
  button.onclick = () => {
    dialog.close();
    choose(name);
  };
  return button;
}

/** Those that draw come first, each with its picture. */
export function offerExamples(examples: Example[], choose: (name: string) => void) {
  const items = examples
    .toSorted((a, b) => Number(!a.picture) - Number(!b.picture))
    .map((example) => {
      const button = choice(example, choose);
      if (example.picture) button.prepend(Object.assign(element("img", ""), { src: example.picture, alt: "" }));
      return element("li", "", button);
    });
  offer("Examples", "gallery", items);
}
