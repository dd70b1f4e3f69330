// Problems in place: the token is underlined. A run's message stands under its line, where a phone shows it too.
// A check's is in the line of help while the cursor is on the token, so that the text stays still as it is typed.

import { type Diagnostic, forEachDiagnostic, lintGutter, setDiagnostics } from "@codemirror/lint";
import { type EditorState, StateEffect, StateField, type TransactionSpec } from "@codemirror/state";
import { Decoration, type DecorationSet, EditorView, WidgetType } from "@codemirror/view";
import { element } from "./dom.ts";
import type { Mark } from "./messages.ts";

class Message extends WidgetType {
  constructor(readonly text: string) {
    super();
  }

  toDOM() {
    return element("div", "mark-room", element("p", "mark-message", this.text));
  }
}

const setMessages = StateEffect.define<DecorationSet>();

/** A message goes at the first change to the text, and the underline stays until its token goes or the next run. */
const messages = StateField.define<DecorationSet>({
  create: () => Decoration.none,
  update: (shown, { effects, docChanged }) =>
    effects.find((effect) => effect.is(setMessages))?.value ?? (docChanged ? Decoration.none : shown),
  provide: (field) => EditorView.decorations.from(field),
});

export const marking = [messages, lintGutter()];

/** One whose token has since been edited away is left out. */
function locate(state: EditorState, marks: Mark[]): Diagnostic[] {
  return marks.flatMap(({ line, column, token, severity, message }): Diagnostic[] => {
    const { from: start, text } = state.doc.line(Math.min(line, state.doc.lines));
    const from = start + [...text].slice(0, column - 1).join("").length; // a column counts characters, not UTF-16 units
    const to = from + token.length;
    return state.sliceDoc(from, to) === token ? [{ from, to, severity, message }] : [];
  });
}

/** Replaces the underlines with a run's, and those of a check that are elsewhere. */
export function underline(state: EditorState, ran: Mark[], checked: Mark[]): TransactionSpec {
  const others = checked.filter((mark) => !ran.some(({ line, column }) => line === mark.line && column === mark.column));
  return setDiagnostics(state, locate(state, [...ran, ...others]));
}

/** Replaces a run's messages, and brings the first into view. */
export function announce(state: EditorState, ran: Mark[]): TransactionSpec {
  const diagnostics = locate(state, ran);
  const widgets = diagnostics.map(({ from, message }) =>
    Decoration.widget({ widget: new Message(message), block: true, side: 1 }).range(state.doc.lineAt(from).to),
  );
  const scroll = diagnostics.slice(0, 1).map(({ from }) => EditorView.scrollIntoView(from, { yMargin: 80 }));
  return { effects: [setMessages.of(Decoration.set(widgets, true)), ...scroll] };
}

/** Says what is wrong with the token at the cursor, if anything is. */
export function problemAtCursor(state: EditorState): HTMLElement | undefined {
  const { head } = state.selection.main;
  let found: HTMLElement | undefined;
  forEachDiagnostic(state, ({ severity, message }, from, to) => {
    if (from <= head && head <= to) found ??= element("p", `problem ${severity}`, message);
  });
  return found;
}
