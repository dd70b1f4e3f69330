// The prompt: a one-line editor with a history.

import { Prec } from "@codemirror/state";
import { EditorView, keymap, placeholder, tooltips } from "@codemirror/view";
import { element } from "./dom.ts";
import { forthEditing } from "./editor.ts";
import type { Glossary } from "./glossary.ts";

export class Prompt {
  readonly dom = element("div", "prompt");
  readonly #view: EditorView;
  /** The lines entered, and last the one being written. */
  readonly #history = [""];
  #place = 0;

  /** `enter` takes a line. `interrupt` is Ctrl-C. */
  constructor(glossary: Glossary, enter: (line: string) => void, interrupt: () => void) {
    const submit = () => {
      const line = this.#view.state.doc.toString();
      enter(line);
      this.#history.pop();
      if (line.trim() && line !== this.#history.at(-1)) this.#history.push(line);
      this.#place = this.#history.push("") - 1;
      return this.#show("");
    };
    const stop = ({ state }: EditorView) => {
      if (state.selection.main.empty) interrupt();
      return false;
    };
    this.#view = new EditorView({
      parent: this.dom,
      extensions: [
        forthEditing(glossary, "Prompt"),
        Prec.high(
          keymap.of([
            { key: "Enter", run: submit, shift: submit },
            { key: "ArrowUp", run: () => this.#recall(-1) },
            { key: "ArrowDown", run: () => this.#recall(1) },
            { key: "Ctrl-c", run: stop },
          ]),
        ),
        placeholder("Try 2 3 + . or help"),
        tooltips({ parent: document.body }), // the player would clip them
        EditorView.lineWrapping,
        EditorView.contentAttributes.of({ enterkeyhint: "send" }),
      ],
    });
    // It sits inside the player, which would take Space and the rest for its shortcuts.
    this.dom.addEventListener("keydown", (event) => event.stopPropagation());
  }

  #show(line: string): true {
    this.#view.dispatch({
      changes: { from: 0, to: this.#view.state.doc.length, insert: line },
      selection: { anchor: line.length },
    });
    return true;
  }

  #recall(step: number): true {
    if (this.#place === this.#history.length - 1) this.#history[this.#place] = this.#view.state.doc.toString();
    this.#place = Math.max(0, Math.min(this.#place + step, this.#history.length - 1));
    return this.#show(this.#history[this.#place]);
  }

  /** Shows whether a definition is open. */
  set unfinished(open: boolean) {
    this.dom.classList.toggle("unfinished", open);
  }

  focus() {
    this.#view.focus();
  }
}
