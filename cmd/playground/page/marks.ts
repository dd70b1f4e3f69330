// Errors in place: the token is underlined, and the message stands under its line, where a phone shows it too.

import { type Diagnostic, lintGutter, setDiagnostics } from "@codemirror/lint";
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

/** Replaces the marks, and brings the first into view. One whose token has since been edited away is left out. */
export function setMarks(state: EditorState, marks: Mark[]): TransactionSpec[] {
  const diagnostics = marks.flatMap(({ line, column, token, severity, message }): Diagnostic[] => {
    const { from: start, text } = state.doc.line(Math.min(line, state.doc.lines));
    const from = start + [...text].slice(0, column - 1).join("").length; // a column counts characters, not UTF-16 units
    const to = from + token.length;
    return state.sliceDoc(from, to) === token ? [{ from, to, severity, message }] : [];
  });
  const widgets = diagnostics.map(({ from, message }) =>
    Decoration.widget({ widget: new Message(message), block: true, side: 1 }).range(state.doc.lineAt(from).to),
  );
  const scroll = diagnostics.slice(0, 1).map(({ from }) => EditorView.scrollIntoView(from, { yMargin: 80 }));
  return [setDiagnostics(state, diagnostics), { effects: [setMessages.of(Decoration.set(widgets, true)), ...scroll] }];
}
