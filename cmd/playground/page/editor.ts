// The editor for a program's text.

import { acceptCompletion, autocompletion, moveCompletionSelection, selectedCompletion } from "@codemirror/autocomplete";
import { defaultKeymap, history, historyKeymap } from "@codemirror/commands";
import { lintKeymap } from "@codemirror/lint";
import { highlightSelectionMatches, searchKeymap } from "@codemirror/search";
import { EditorState, type Extension, Transaction } from "@codemirror/state";
import {
  drawSelection,
  EditorView,
  highlightActiveLine,
  highlightActiveLineGutter,
  highlightSpecialChars,
  hoverTooltip,
  keymap,
  lineNumbers,
  placeholder,
} from "@codemirror/view";
import { type Glossary, tokenAt } from "./glossary.ts";
import { announce, marking, problemAtCursor, underline } from "./marks.ts";
import type { Mark } from "./messages.ts";
import { colours, forth } from "./syntax.ts";

/** Tab takes a completion if any is on offer, and otherwise moves the focus as it does everywhere. */
function takeCompletion(view: EditorView): boolean {
  if (!selectedCompletion(view.state)) moveCompletionSelection(true)(view);
  return acceptCompletion(view);
}

/** What the editor and the prompt have in common. */
export function forthEditing(glossary: Glossary, label: string): Extension {
  return [
    forth,
    colours,
    history(),
    // Nothing is chosen at first, so that Enter after a whole word is still Enter.
    autocompletion({ override: [glossary.complete], selectOnOpen: false, icons: false, interactionDelay: 0 }),
    keymap.of([{ key: "Tab", run: takeCompletion }, ...defaultKeymap.filter(({ key }) => key !== "Mod-Enter"), ...historyKeymap]),
    EditorView.contentAttributes.of({ "aria-label": label }),
  ];
}

export class Editor {
  readonly #view: EditorView;
  readonly #extensions: Extension;
  readonly #showHelp: () => void;
  /** What the latest run and the latest check have said of the text as it is now. */
  #ran: Mark[] = [];
  #checked: Mark[] = [];

  /** Help for the word under the cursor goes into `helpLine`. `edited` hears of each change that the user makes. */
  constructor(parent: HTMLElement, helpLine: HTMLElement, glossary: Glossary, edited: () => void) {
    const hints = [...helpLine.childNodes];
    this.#showHelp = () => {
      const { state } = this.#view;
      const token = tokenAt(state, state.selection.main.head);
      const help = problemAtCursor(state) ?? (token && glossary.help(state, token.name));
      helpLine.replaceChildren(...(help ? [help] : hints));
    };
    this.#extensions = [
      forthEditing(glossary, "Program"),
      marking,
      lineNumbers(),
      drawSelection(),
      highlightActiveLine(),
      highlightActiveLineGutter(),
      highlightSelectionMatches(),
      highlightSpecialChars(),
      placeholder("Write a program here."),
      EditorView.lineWrapping,
      keymap.of([...searchKeymap, ...lintKeymap]),
      hoverTooltip(({ state }, position) => {
        const token = tokenAt(state, position);
        const dom = token && glossary.help(state, token.name);
        return token && dom ? { pos: token.from, end: token.to, above: true, create: () => ({ dom }) } : null;
      }),
      EditorView.updateListener.of((update) => {
        if (update.docChanged) {
          this.#ran = this.#checked = [];
          if (!update.transactions.some((change) => change.annotation(Transaction.remote))) edited();
        }
        if (update.docChanged || update.selectionSet) this.#showHelp();
      }),
    ];
    this.#view = new EditorView({ parent, extensions: this.#extensions });
  }

  get text(): string {
    return this.#view.state.doc.toString();
  }

  /** Starts afresh with another text. */
  load(doc: string) {
    this.#ran = this.#checked = [];
    this.#view.setState(EditorState.create({ doc, extensions: this.#extensions }));
    this.#view.scrollDOM.scrollTo(0, 0);
    this.#showHelp();
  }

  /** Takes a change that was made elsewhere. Only what differs is replaced, so the cursor and the view stay. */
  follow(text: string) {
    const [old, now] = [this.text, this.#view.state.toText(text).toString()];
    let [from, tail] = [0, 0];
    const shorter = Math.min(old.length, now.length);
    while (from < shorter && old[from] === now[from]) from++;
    while (from + tail < shorter && old.at(-1 - tail) === now.at(-1 - tail)) tail++;
    const changes = { from, to: old.length - tail, insert: now.slice(from, now.length - tail) };
    this.#view.dispatch({ changes, annotations: Transaction.remote.of(true) });
  }

  /** Shows where a run has failed. */
  mark(marks: Mark[]) {
    this.#ran = marks;
    this.#view.dispatch(announce(this.#view.state, marks));
    this.markProblems(this.#checked);
  }

  /** Shows what a check has found. */
  markProblems(marks: Mark[]) {
    this.#checked = marks;
    this.#view.dispatch(underline(this.#view.state, this.#ran, marks));
    this.#showHelp();
  }

  /** Selects a token, given its line and the text that follows it there. The focus stays with the player. */
  reveal(line: number, token: string, after: string) {
    const { doc } = this.#view.state;
    const { from, text } = doc.line(Math.min(line, doc.lines));
    const offset = text.lastIndexOf(token + after);
    const anchor = from + Math.max(offset, 0);
    const selection = { anchor, head: offset < 0 ? anchor : anchor + token.length };
    this.#view.dispatch({ selection, effects: EditorView.scrollIntoView(anchor, { y: "center" }) });
  }

  focus() {
    this.#view.focus();
  }
}
