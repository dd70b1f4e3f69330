// The program that is open, and the ways to change which one that is.

import { type Example, offerExamples } from "./chooser.ts";
import { button, byId, hasFingers, reasonOf } from "./dom.ts";
import { Editor } from "./editor.ts";
import { fromFragment, tidyName } from "./exchange.ts";
import { type Files, isForth, type SourceFile, type StoredFile, stored, textOf } from "./files.ts";
import type { Glossary } from "./glossary.ts";
import { take } from "./intake.ts";
import { notify } from "./notice.ts";
import { offerOwn } from "./own.ts";
import type { Shelf } from "./shelf.ts";

const examplePrefix = "examples/";
const welcome = `${examplePrefix}welcome.nf`;

/** The name of a file, or an example's after the prefix, that was open last: in this tab, or else in any. */
const lastOpen = {
  key: "neonforth current",
  get(): string | undefined {
    try {
      return sessionStorage.getItem(this.key) ?? localStorage.getItem(this.key) ?? undefined;
    } catch {
      return undefined;
    }
  },
  set(path: string) {
    try {
      for (const storage of [sessionStorage, localStorage]) storage.setItem(this.key, path);
    } catch {
      // The next visit opens another of the files.
    }
  },
};

interface Listener {
  /** Another program is in the editor. */
  opened(): void;
  /** The text or its name is not what it was. An example that is as it came is known to be in order. */
  changed(): void;
  choseExample(): void;
}

export class Workbench {
  readonly editor: Editor;
  readonly #examples: Example[] = JSON.parse(byId("example-texts", HTMLScriptElement).text);
  readonly #shelf: Shelf;
  readonly #nameField = byId("name", HTMLInputElement);
  readonly #listener: Listener;
  /** All that the open text has been called, the present name first. */
  #names = [""];
  /** An example goes on the shelf only when it is changed, and then under a name of its own. */
  #isExample = false;
  /** What the shelf had for the open text, when it was last the same as the editor's. */
  #shelved: StoredFile | undefined;

  constructor(shelf: Shelf, glossary: Glossary, listener: Listener) {
    this.#shelf = shelf;
    this.#listener = listener;
    this.editor = new Editor(byId("editor", HTMLElement), byId("help", HTMLElement), glossary, () => this.#keep());
    this.#nameField.onchange = () => this.#rename(tidyName(this.#nameField.value));
    shelf.addEventListener("change", () => this.#followShelf());
    shelf.addEventListener("saving", () => this.#showStanding());
  }

  get file(): SourceFile {
    return { name: this.#names[0], text: this.editor.text };
  }

  /** What a program can include and read. An open source counts even if the shelf lacks it; data is as a program left it. */
  get files(): Files {
    if (!isForth(this.#names[0])) return this.#shelf.files;
    return new Map(this.#shelf.files).set(this.#names[0], this.#shelved ?? stored(this.file));
  }

  /** Whether a run's name for a file means the open text, which may have been given another since. */
  shows(name: string): boolean {
    return this.#names.includes(name);
  }

  /** Opens what was open last, and reports whether there was no such thing, so that this is a first visit. */
  reopen(): boolean {
    return !this.open(lastOpen.get() ?? "") && this.open(welcome);
  }

  /** Opens a text on the shelf or an example, if there is one at that path. */
  open(path: string): boolean {
    const example = this.#examples.find(({ name }) => path === examplePrefix + name);
    const file = example ? undefined : this.#shelf.files.get(path);
    const text = example?.text ?? (file && textOf(file));
    if (text === undefined) return false;
    this.editor.load(text);
    [this.#names, this.#isExample, this.#shelved] = [[example?.name ?? path], Boolean(example), file];
    this.#showName();
    this.#listener.opened();
    if (!example) this.#listener.changed();
    return true;
  }

  #showName() {
    const [name] = this.#names;
    this.#nameField.value = name;
    document.title = `${name} · neonforth`;
    lastOpen.set(this.#isExample ? examplePrefix + name : name);
    this.#showStanding();
  }

  /** Says beside the name whether this is the user's own text, and whether it is safe. */
  #showStanding() {
    const [name] = this.#names;
    const standing = byId("standing", HTMLElement);
    const unsaved = !this.#isExample && (!this.#shelved || this.#shelf.unsaved.includes(name));
    standing.classList.toggle("unsaved", unsaved);
    const copy = this.#isExample ? [`my-${name}`, name].find((other) => this.#shelf.files.has(other)) : undefined;
    const opener = copy && button("", copy, () => this.#edit(copy));
    if (opener) standing.replaceChildren("The example as it came. Yours is ", opener);
    else standing.textContent = this.#isExample ? "An example" : unsaved ? "Not saved" : "Saved in this browser";
  }

  /** Puts the open text on the shelf, under a name that is free or is its own. */
  #shelve(name: string) {
    const oldName = this.#shelved?.name;
    const renamed = this.#isExample || name !== this.#names[0];
    [this.#isExample, this.#shelved] = [false, stored({ name, text: this.editor.text })];
    void this.#shelf.put(this.#shelved, oldName);
    if (renamed) {
      this.#names.unshift(name);
      this.#showName();
    }
    this.#listener.changed();
  }

  #keep() {
    const [name] = this.#names;
    this.#shelve(this.#shelved ? name : this.#shelf.freeName(this.#isExample ? `my-${name}` : name));
  }

  #rename(wanted: string) {
    if (wanted === this.#names[0]) this.#showName();
    else this.#shelve(this.#shelf.freeName(wanted));
  }

  /** Shows what another tab or a program has done to the open file. */
  #followShelf() {
    const [name] = this.#names;
    const file = this.#shelf.files.get(name);
    if (this.#shelved && file !== this.#shelved) {
      const text = file && textOf(file);
      this.#shelved = text === undefined ? undefined : file;
      if (text === undefined)
        notify(`${name} has been renamed, deleted or replaced elsewhere. Change it here to keep this text.`);
      else this.editor.follow(text);
      this.#listener.changed();
    }
    this.#showStanding();
  }

  #edit(name: string) {
    this.open(name);
    this.editor.focus();
  }

  addEmpty() {
    const name = this.#shelf.freeName("program.nf");
    void this.#shelf.put(stored({ name, text: "" }));
    this.#edit(name);
  }

  async addFiles(files: File[]) {
    for (const file of files) {
      try {
        const name = await take(this.#shelf, file);
        if (name) this.#edit(name);
      } catch (error) {
        notify(`Cannot open ${file.name}: ${reasonOf(error)}.`, "trouble");
      }
    }
  }

  /** Opens the program in the page's address. Once it is stored it is taken out of there, so that a reload keeps any changes. */
  async addLinked() {
    const { hash } = location;
    try {
      const file = await fromFragment(hash);
      if (!file) return;
      const { bytes } = stored(file);
      const name = this.#shelf.freeName(file.name, bytes);
      const storing = this.#shelf.put({ name, bytes });
      this.#edit(name);
      if ((await storing) && location.hash === hash) history.replaceState(null, "", location.pathname + location.search);
      notify("This program came in a link. It runs when you press Run.");
    } catch (error) {
      notify(`Cannot open the program in this link: ${reasonOf(error)}.`, "trouble");
    }
  }

  chooseExample() {
    offerExamples(this.#examples, (name) => {
      this.open(examplePrefix + name);
      if (!hasFingers()) this.editor.focus(); // a phone's keyboard would hide the run
      this.#listener.choseExample();
    });
  }

  chooseOwn() {
    offerOwn(
      this.#shelf,
      (name) => this.#edit(name),
      (name) => (name === this.#shelved?.name ? this.open(welcome) : this.#showStanding()),
    );
  }
}
