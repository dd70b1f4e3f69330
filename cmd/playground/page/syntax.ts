// How Forth text is coloured. Forth has no grammar, so this knows only the words that read what follows them.

import { HighlightStyle, StreamLanguage, type StringStream, syntaxHighlighting } from "@codemirror/language";
import { tags } from "@lezer/highlight";

const names = (list: string) => new Set(list.split(" "));

const defining = names(
  ": :m :a :class variable 2variable fvariable constant 2constant fconstant value 2value fvalue create defer buffer: " +
    "scon marker synonym vocabulary begin-structure field: cfield: ffield: +field",
);
const structure = names(
  "; ;m ;a ;class <super <indexed :noname does> immediate recurse exit if else then endif begin while repeat until again " +
    "do ?do loop +loop -loop leave unloop case of endof endcase [if] [else] [then] end-structure self super " +
    "to is -> ++> --> heap> catch throw include require [ ] [: ;]",
);
/** These take the next token as it stands, even if it looks like the start of a comment or a string. */
const quoting = names("' ['] char [char] & ascii postpone [compile] [defined] [undefined] see help");
const strings = new Map([
  ...[...names('" s" c" ." ," abort" alert"')].map((word): [string, RegExp] => [word, /^[^"]*"?/]),
  ...[...names('s\\" .\\"')].map((word): [string, RegExp] => [word, /^(\\.|[^"])*"?/]),
  [".(", /^[^)]*\)?/],
]);
const number = /^(-?\d[\d.]*|-?\d+\.?\d*e[-+]?\d*|#-?[\d.]+|-?(\$|0x)-?[\da-f.]+|%-?[01.]+|'.')$/;

interface State {
  /** What ends the comment that is open, and how many are open. */
  closer: ")" | "*)";
  comments: number;
  next: "word" | "definition" | "quoted";
  locals: "none" | "names" | "results";
}

function skipComment(stream: StringStream, state: State): string {
  if (state.closer === ")") {
    if (stream.match(/^[^)]*\)/)) state.comments = 0;
    else stream.skipToEnd();
  }
  while (state.comments > 0 && !stream.eol()) {
    stream.eatSpace();
    if (stream.match(/^\(\*(?!\S)/)) state.comments++;
    else if (stream.match(/^\*\)(?!\S)/)) state.comments--;
    else stream.match(/^\S+/);
  }
  return "comment";
}

function inLocals(word: string, state: State): string {
  if (word === "}" || word === ":}") {
    state.locals = "none";
    return "keyword";
  }
  if (word === "--") state.locals = "results";
  if (state.locals === "results") return "comment";
  return word === "\\" || word === "|" ? "keyword" : "local";
}

function token(stream: StringStream, state: State): string | null {
  if (state.comments > 0) return skipComment(stream, state);
  if (stream.eatSpace()) return null;
  stream.match(/^\S+/);
  const word = stream.current().toLowerCase();
  const expected = state.next;
  state.next = "word";
  if (expected !== "word") return expected === "definition" ? "defined" : null;
  if (state.locals !== "none") return inLocals(word, state);

  const text = strings.get(word);
  if (text) {
    stream.match(text);
    return "string";
  }
  switch (word) {
    case "\\":
    case "#!":
      stream.skipToEnd();
      return "comment";
    case "(":
    case "(*":
      state.closer = word === "(" ? ")" : "*)";
      state.comments = 1;
      return skipComment(stream, state);
    case "{":
    case "{:":
      state.locals = "names";
      return "keyword";
  }
  if (defining.has(word)) state.next = "definition";
  if (quoting.has(word)) state.next = "quoted";
  if (defining.has(word) || structure.has(word)) return "keyword";
  if (number.test(word)) return "number";
  return word.length > 1 && word.endsWith(":") ? "selector" : null;
}

/** The nodes of its tree are named comment, string, number, keyword, defined, local and selector. */
export const forth = StreamLanguage.define<State>({
  name: "forth",
  startState: () => ({ closer: ")", comments: 0, next: "word", locals: "none" }),
  token,
  tokenTable: { defined: tags.definition(tags.name), local: tags.local(tags.name), selector: tags.propertyName },
  languageData: { commentTokens: { line: "\\" } },
});

export const colours = syntaxHighlighting(
  HighlightStyle.define([
    { tag: tags.comment, class: "forth-comment" },
    { tag: tags.string, class: "forth-string" },
    { tag: tags.number, class: "forth-number" },
    { tag: tags.keyword, class: "forth-keyword" },
    { tag: tags.definition(tags.name), class: "forth-defined" },
    { tag: tags.local(tags.name), class: "forth-local" },
    { tag: tags.propertyName, class: "forth-selector" },
  ]),
);
