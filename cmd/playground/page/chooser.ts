// The dialog that offers the examples, or the user's own files.

import { byId, element } from "./dom.ts";
import { isData, type SourceFile } from "./shelf.ts";

export interface Example extends SourceFile {
  /** The address of a frame, if the program draws. */
  picture?: string;
}

const dialog = byId("chooser", HTMLDialogElement);

function offer(title: string, items: HTMLElement[]) {
  byId("chooser-title", HTMLElement).textContent = title;
  byId("choices", HTMLElement).replaceChildren(...items);
  dialog.showModal();
  dialog.querySelector<HTMLElement>("button.choice")?.focus();
}

/** A program is described by its first line. */
function choice({ name, text }: SourceFile, choose: (name: string) => void): HTMLElement {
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
  dialog.className = "gallery";
  offer("Examples", items);
}

export function offerOwn(files: SourceFile[], choose: (name: string) => void, remove: (name: string) => void) {
  const items = files.map((file) => {
    const button = element("button", "remove", "Delete");
    button.ariaLabel = `Delete ${file.name}`;
    button.onclick = () => {
      if (confirm(`Delete ${file.name} from this browser?`)) remove(file.name);
    };
    const data = () => element("div", "choice", element("b", "", file.name), element("span", "", howToLoad(file.name)));
    return element("li", "", isData(file.name) ? data() : choice(file, choose), button);
  });
  dialog.className = "";
  offer("Your files", items);
}

export const howToLoad = (name: string) => `A program loads it with s" ${name}" ${/png$/i.test(name) ? "load-png" : "load-font"}`;
