// What is known about names, for completion and help: the machine's entries, and what the text being edited defines.

import type { Completion, CompletionContext, CompletionResult } from "@codemirror/autocomplete";
import { ensureSyntaxTree, syntaxTree } from "@codemirror/language";
import type { EditorState } from "@codemirror/state";
import { element } from "./dom.ts";
import type { Entry } from "./messages.ts";

const key = (name: string) => name.toLowerCase();

/** The token that touches a position, unless that is in a comment or a string. */
export function tokenAt(state: EditorState, position: number): { from: number; to: number; name: string } | undefined {
  const line = state.doc.lineAt(position);
  let [start, end] = [position - line.from, position - line.from];
  while (start > 0 && /\S/.test(line.text.charAt(start - 1))) start--;
  while (/\S/.test(line.text.charAt(end))) end++;
  const from = line.from + start;
  const node = syntaxTree(state).resolveInner(from, 1);
  const isProse = node.name === "comment" || (node.name === "string" && node.from < from);
  return start === end || isProse ? undefined : { from, to: line.from + end, name: line.text.slice(start, end) };
}

/** The words, methods and locals that a text defines, with the comments beside them. It need not have been run. */
function definedIn(state: EditorState): Entry[] {
  const entries: Entry[] = [];
  const patience = 50;
  let owner = "";
  (ensureSyntaxTree(state, state.doc.length, patience) ?? syntaxTree(state)).iterate({
    enter({ name: kind, from, to }) {
      if (kind !== "defined" && kind !== "local") return;
      const line = state.doc.lineAt(from);
      const [before, name, after] = [state.sliceDoc(line.from, from), state.sliceDoc(from, to), state.sliceDoc(to, line.to)];
      if (kind === "local") {
        entries.push({ name, local: true });
        return;
      }
      if (/:class\s+$/i.test(before)) owner = name;
      const effect = /^\s*(\( .*?\)|\{:? .*?\})?/.exec(after)?.[1];
      const above = line.number > 1 && /^\s*:\S*\s+$/.test(before) ? state.doc.line(line.number - 1).text : "";
      const doc = (/\s\\ ([^}]*)$/.exec(after) ?? /^\s*\\ (.*)/.exec(above))?.[1];
      entries.push({ name, effect, doc: doc ?? `Defined on line ${line.number}.`, class: /:m\s+$/i.test(before) ? owner : "" });
    },
  });
  return entries;
}

export class Glossary {
  /** The system's own words and methods, and those that programs have added since it started. */
  #builtIn: Entry[] | undefined;
  added: Entry[] = [];

  /** Reads the system's own from the runtime, which it returns. */
  learn(runtime: WebAssembly.Module): WebAssembly.Module {
    this.#builtIn ??= JSON.parse(new TextDecoder().decode(WebAssembly.Module.customSections(runtime, "neonforth.glossary")[0]));
    return runtime;
  }

  /** Each name's meanings, the newest first: one for a word, and one in each class for a selector. */
  #meanings(state: EditorState, wanted: (name: string) => boolean): Map<string, Entry[]> {
    const meanings = new Map<string, Entry[]>();
    const inText = definedIn(state);
    const words = inText.filter((entry) => !entry.local);
    const locals = inText.filter((entry) => entry.local);
    for (const entry of [...locals, ...(this.#builtIn ?? []), ...this.added, ...words]) {
      if (!wanted(key(entry.name))) continue;
      const others = meanings.get(key(entry.name))?.filter((other) => entry.class && other.class && other.class !== entry.class);
      meanings.set(key(entry.name), [entry, ...(others ?? [])]);
    }
    return meanings;
  }

  /** Describes a name, if it has a meaning. */
  help(state: EditorState, name: string): HTMLElement | undefined {
    const meanings = this.#meanings(state, (other) => other === key(name)).get(key(name));
    return meanings && !meanings[0].local ? describe(meanings) : undefined;
  }

  complete = (context: CompletionContext): CompletionResult | null => {
    const token = tokenAt(context.state, context.pos);
    const from = token?.from ?? context.pos;
    const typed = key(context.state.sliceDoc(from, context.pos));
    const isNew = ["defined", "local"].includes(syntaxTree(context.state).resolveInner(from, 1).name);
    if (isNew || (!context.explicit && (typed.length < 2 || /^-?\d+$/.test(typed)))) return null;
    const options = [...this.#meanings(context.state, (name) => name.includes(typed)).values()].map(
      ([{ name, effect, local }]): Completion => ({ label: name, detail: local ? "local" : effect }),
    );
    return { from, options };
  };
}

function describe(meanings: Entry[]): HTMLElement {
  const mostShown = 4;
  const shown = meanings.slice(0, mostShown);
  const help = element(
    "div",
    "help",
    ...shown.map((entry) =>
      element(
        "p",
        "",
        element("code", "forth-defined", entry.class ? `${entry.class} ${entry.name}` : entry.name),
        " ",
        element("code", "forth-comment", entry.effect ?? ""),
        " ",
        entry.doc ?? "",
      ),
    ),
  );
  const rest = meanings.slice(mostShown).map((entry) => entry.class);
  if (rest.length > 0) help.append(element("p", "", `Also in ${rest.join(", ")}.`));
  return help;
}
