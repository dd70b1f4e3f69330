// The program that is open, and the ways to change which one that is.

import { type Example, howToLoad, offerExamples, offerOwn } from "./chooser.ts";
import { byId, download, hasFingers, reasonOf } from "./dom.ts";
import { Editor } from "./editor.ts";
import { base64Of, fromFragment, readData, readFile, tidyName, toFragment } from "./exchange.ts";
import type { Glossary } from "./glossary.ts";
import type { Files } from "./messages.ts";
import { notify } from "./notice.ts";
import { isData, Shelf, type SourceFile } from "./shelf.ts";

const examplePrefix = "examples/";
const welcomeName = "welcome.nf";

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
  #name = "";
  /** An example goes on the shelf only when it is changed. */
  #shelved = false;

  constructor(glossary: Glossary, listener: Listener) {
    this.#listener = listener;
    this.editor = new Editor(byId("editor", HTMLElement), byId("help", HTMLElement), glossary, () => this.#keep());
    this.#shelf = new Shelf(
      (name) => {
        const text = this.#shelf.get(name);
        if (this.#shelved && name === this.#name && text !== undefined) {
          this.editor.load(text);
          listener.changed();
        }
      },
      (what) => notify(`This browser will not keep ${what} after the page is closed.`, "trouble"),
    );
    this.#nameField.onchange = () => this.#rename(tidyName(this.#nameField.value));
  }

  get file(): SourceFile {
    return { name: this.#name, text: this.editor.text };
  }

  /** What a program can include and read. */
  get files(): Files {
    const encode = ({ name, text }: SourceFile) => [name, isData(name) ? text : base64Of(new TextEncoder().encode(text))];
    return { contents: Object.fromEntries([...this.#shelf.files, this.file].map(encode)) };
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
    const text = shelved ? this.#shelf.get(name) : this.#examples.find((example) => example.name === name)?.text;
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
    if (shelved) this.#listener.changed();
  }

  #keep() {
    if (!this.#shelved) return this.#setName(this.#shelf.add(this.file), true);
    this.#shelf.put(this.file);
    this.#listener.changed();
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
        await (isData(file.name) ? this.#addData(file) : this.#addSource(file));
      } catch (error) {
        notify(`Cannot open ${file.name}: ${reasonOf(error)}.`, "trouble");
      }
    }
  }

  async #addSource(file: File) {
    const source = await readFile(file);
    this.add(source);
    if (source.text.includes("\uFFFD"))
      notify(`${file.name} is not all UTF-8. What could not be read is shown as \uFFFD.`, "trouble");
  }

  /** It replaces one of the same name, which programs know it by, and which cannot have been changed here. */
  async #addData(file: File) {
    const data = await readData(file);
    notify(`${file.name} is among your files. ${howToLoad(file.name)}`);
    this.#shelf.put(data);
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

  chooseExample() {
    offerExamples(this.#examples, (name) => {
      this.#open(examplePrefix + name);
      if (!hasFingers()) this.editor.focus(); // a phone's keyboard would hide the run
      this.#listener.choseExample();
    });
  }

  chooseOwn() {
    const open = (name: string) => {
      this.#open(name);
      this.editor.focus();
    };
    offerOwn(this.#shelf.files, open, (name) => {
      this.#shelf.remove(name);
      if (this.#shelved && name === this.#name) this.#open(examplePrefix + welcomeName);
      this.chooseOwn();
    });
  }
}
