// How Forth text is coloured. Forth has no grammar, so this knows only what the built-in words declare.

import { HighlightStyle, StreamLanguage, type StringStream, syntaxHighlighting } from "@codemirror/language";
import { tags } from "@lezer/highlight";
import groups from "../../internal/skim/syntax.json" with { type: "json" };

/** Returns the words that have any of some roles, each with what ends the text that it parses. */
function having(...roles: string[]): Map<string, string> {
  const chosen = groups.filter(({ role }) => roles.includes(role));
  return new Map(chosen.flatMap(({ words, until }) => words.split(" ").map((word) => [word, until ?? ""] as const)));
}

const keywords = having("keyword", "includes");
const immediate = new Set(groups.flatMap((group) => (group.immediate ? group.words.split(" ") : [])));
const [opening, closing] = [having("opens"), having("closes", "closes-class")];
const defining = having("newname");
/** These take the next token as it stands, even if it looks like the start of a comment or a string. */
const quoting = having("name", "character", "file");
const [strings, escaped] = [having("string"), having("escaped-string")];
const [comments, locals] = [having("comment"), having("locals")];
const number = /^(-?\d[\d.]*|-?\d+\.?\d*e[-+]?\d*|#-?[\d.]+|-?(\$|0x)-?[\da-f.]+|%-?[01.]+|'.')$/;

interface State {
  /** What began the comment that is open, and how many are open. */
  opener: string;
  comments: number;
  /** In a definition, only the immediate words parse. */
  compiling: boolean;
  next: "word" | "definition" | "quoted";
  locals: "none" | "names" | "results";
  localsCloser: string;
}

/** Passes over the text up to a character, and reports whether that was in the line. */
function skipPast(stream: StringStream, character: string): boolean {
  const found = character !== "" && stream.skipTo(character);
  if (found) stream.next();
  else stream.skipToEnd();
  return Boolean(found);
}

function skipComment(stream: StringStream, state: State): string {
  const closer = comments.get(state.opener) ?? "";
  if (closer.length <= 1 && (skipPast(stream, closer) || closer === "\n")) state.comments = 0;
  while (closer.length > 1 && state.comments > 0 && !stream.eol()) {
    stream.eatSpace();
    const start = stream.pos;
    stream.match(/^\S+/);
    const word = stream.string.slice(start, stream.pos);
    if (word === state.opener) state.comments++;
    if (word === closer) state.comments--;
  }
  return "comment";
}

function inLocals(word: string, state: State): string {
  if (word.startsWith(state.localsCloser)) {
    state.locals = "none";
    return "keyword";
  }
  if (word === "--") state.locals = "results";
  if (state.locals === "results") return "comment";
  return word === "\\" || word === "|" ? "keyword" : "local";
}

/** Deals with a word that parses, and returns nothing for any other. */
function parse(word: string, stream: StringStream, state: State): string | undefined {
  if (strings.has(word)) {
    skipPast(stream, strings.get(word) ?? "");
    return "string";
  }
  if (escaped.has(word)) {
    stream.match(/^(\\.|[^"])*"?/);
    return "string";
  }
  if (comments.has(word)) {
    state.opener = word;
    state.comments = 1;
    return skipComment(stream, state);
  }
  if (locals.has(word)) {
    state.locals = "names";
    state.localsCloser = locals.get(word) ?? "";
  }
  if (opening.has(word) || closing.has(word)) state.compiling = opening.has(word);
  if (quoting.has(word)) state.next = "quoted";
  if (defining.has(word)) state.next = "definition";
  return defining.has(word) ? "keyword" : undefined;
}

function token(stream: StringStream, state: State): string | null {
  if (state.comments > 0) return skipComment(stream, state);
  if (stream.eatSpace()) return null;
  stream.match(/^\S+/);
  const word = stream.current().toLowerCase();
  const expected = stream.string.slice(0, stream.start).trim() === "" ? "word" : state.next; // a name is on its word's line
  state.next = "word";
  if (expected !== "word") return expected === "definition" ? "defined" : null;
  if (state.locals !== "none") return inLocals(word, state);

  const acts = !state.compiling || immediate.has(word) || (opening.has(word) && stream.start === 0); // or the ; is missing
  const parsed = acts ? parse(word, stream, state) : undefined;
  if (parsed) return parsed;
  if (keywords.has(word)) return "keyword";
  if (number.test(word)) return "number";
  return word.length > 1 && word.endsWith(":") ? "selector" : null;
}

/** The nodes of its tree are named comment, string, number, keyword, defined, local and selector. */
export const forth = StreamLanguage.define<State>({
  name: "forth",
  startState: () => ({ opener: "", comments: 0, compiling: false, next: "word", locals: "none", localsCloser: "" }),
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
