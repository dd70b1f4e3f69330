// The program that is open, and the ways to change which one that is.

import { byId, download, element, reasonOf } from "./dom.ts";
import { Editor } from "./editor.ts";
import { fromFragment, readFile, tidyName, toFragment } from "./exchange.ts";
import type { Glossary } from "./glossary.ts";
import { notify } from "./notice.ts";
import { Shelf, type SourceFile } from "./shelf.ts";

const examplePrefix = "examples/";
const welcomeName = "welcome.nf";

/** The examples by name, from the page. */
function readExamples(): Map<string, string> {
  return new Map(Object.entries<string>(JSON.parse(byId("example-texts", HTMLScriptElement).text)));
}

interface Listener {
  /** Another program is in the editor. */
  opened(): void;
  choseExample(): void;
}

export class Workbench {
  readonly editor: Editor;
  readonly #examples = readExamples();
  readonly #shelf: Shelf;
  readonly #nameField = byId("name", HTMLInputElement);
  readonly #chooser = byId("chooser", HTMLDialogElement);
  readonly #listener: Listener;
  #name = "";
  /** An example goes on the shelf only when it is changed. */
  #shelved = false;

  constructor(glossary: Glossary, listener: Listener) {
    this.#listener = listener;
    this.editor = new Editor(byId("editor", HTMLElement), byId("help", HTMLElement), glossary, () => this.#keep());
    let warned = false;
    this.#shelf = new Shelf(
      (name) => {
        const text = this.#shelf.get(name);
        if (this.#shelved && name === this.#name && text !== undefined) this.editor.load(text);
      },
      () => {
        if (!warned) notify("This browser will not keep your text after the page is closed. Use Save to keep it.", "trouble");
        warned = true;
      },
    );
    this.#nameField.onchange = () => this.#rename(tidyName(this.#nameField.value));
  }

  get file(): SourceFile {
    return { name: this.#name, text: this.editor.text };
  }

  /** What a program can include. */
  get files(): SourceFile[] {
    return [...this.#shelf.files, this.file];
  }

  /** Opens what was open last, and reports whether there was no such thing, so that this is a first visit. */
  reopen(): boolean {
    const last = this.#shelf.current;
    if (last !== undefined && this.#open(last)) return false;
    return this.#open(examplePrefix + welcomeName);
  }

  /** Opens a program on the shelf or an example, if there is one at that path. */
  #open(path: string): boolean {
    const shelved = !path.startsWith(examplePrefix);
    const name = shelved ? path : path.slice(examplePrefix.length);
    const text = shelved ? this.#shelf.get(name) : this.#examples.get(name);
    if (text === undefined) return false;
    this.editor.load(text);
    this.#setName(name, shelved);
    this.#listener.opened();
    return true;
  }

  #setName(name: string, shelved: boolean) {
    this.#name = this.#nameField.value = name;
    this.#shelved = shelved;
    this.#shelf.current = shelved ? name : examplePrefix + name;
    document.title = `${name} · neonforth`;
  }

  #keep() {
    if (this.#shelved) this.#shelf.put(this.file);
    else this.#setName(this.#shelf.add(this.file), true);
  }

  #rename(wanted: string) {
    if (this.#shelved) this.#shelf.remove(this.#name);
    this.#setName(this.#shelf.add({ name: wanted, text: this.editor.text }), true);
  }

  add(file: SourceFile) {
    this.#open(this.#shelf.add(file));
    this.editor.focus();
  }

  async addFiles(files: File[]) {
    for (const file of files) {
      try {
        const source = await readFile(file);
        this.add(source);
        if (source.text.includes("\uFFFD"))
          notify(`${file.name} is not all UTF-8. What could not be read is shown as \uFFFD.`, "trouble");
      } catch (error) {
        notify(`Cannot open ${file.name}: ${reasonOf(error)}.`, "trouble");
      }
    }
  }

  /** Opens the program in the page's address, and takes it out of there so that a reload keeps any changes. */
  async addLinked() {
    try {
      const file = await fromFragment(location.hash);
      if (!file) return;
      this.add(file);
      history.replaceState(null, "", location.pathname + location.search);
      notify("This program came in a link. It runs when you press Run.");
    } catch (error) {
      notify(`Cannot open the program in this link: ${reasonOf(error)}.`, "trouble");
    }
  }

  save() {
    download(this.#name, new Blob([this.editor.text], { type: "application/octet-stream" })); // text/plain would gain .txt
  }

  /** Shows a link to the program, and copies it where the browser allows. */
  async share() {
    const field = byId("address", HTMLInputElement);
    try {
      field.value = new URL(await toFragment(this.file), location.href).href;
    } catch (error) {
      return notify(`Cannot put ${this.#name} in a link: ${reasonOf(error)}.`, "trouble");
    }
    const copied = byId("copied", HTMLElement);
    copied.textContent = "Copy it from here.";
    byId("sharer", HTMLDialogElement).showModal();
    field.select();
    await navigator.clipboard?.writeText(field.value).then(
      () => copied.replaceChildren("It has been copied."),
      () => undefined, // the field is there to copy from
    );
  }

  /** Offers the examples, or the user's own programs. */
  choose(kind: "examples" | "own") {
    const files = kind === "own" ? this.#shelf.files : [...this.#examples].map(([name, text]) => ({ name, text }));
    byId("chooser-title", HTMLElement).textContent = kind === "own" ? "Your programs" : "Examples";
    byId("choices", HTMLElement).replaceChildren(...files.map((file) => this.#choice(file, kind === "own")));
    this.#chooser.showModal();
    this.#chooser.querySelector<HTMLElement>(".choice")?.focus();
  }

  #choice({ name, text }: SourceFile, own: boolean): HTMLElement {
    const summary = text.trimStart().split("\n", 1)[0].replace(/^\\ /, "").slice(0, 160);
    const open = element("button", "choice", element("b", "", name), element("span", "", summary));
    open.onclick = () => {
      this.#chooser.close();
      this.#open(own ? name : examplePrefix + name);
      if (own || matchMedia("(pointer: fine)").matches) this.editor.focus(); // a phone's keyboard would hide the example's run
      if (!own) this.#listener.choseExample();
    };
    if (!own) return element("li", "", open);
    const remove = element("button", "remove", "Delete");
    remove.ariaLabel = `Delete ${name}`;
    remove.onclick = () => {
      if (!confirm(`Delete ${name} from this browser?`)) return;
      this.#shelf.remove(name);
      if (this.#shelved && name === this.#name) this.#open(examplePrefix + welcomeName);
      this.choose("own");
    };
    return element("li", "", open, remove);
  }
}
