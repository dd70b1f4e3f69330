// Makes a TextMate grammar from what the built-in words declare. The language server's colours refine it.

import { readFileSync } from "node:fs";

/** @type {{ role: string, until?: string, immediate?: boolean, only?: string, words: string }[]} */
const groups = JSON.parse(readFileSync(new URL("../internal/skim/syntax.json", import.meta.url), "utf8"));

/** @param {string} text */
const escaped = (text) => text.replace(/[\\^$.|?*+()[\]{}]/g, "\\$&");

/** Matches a whole token, as the first group. @param {string} pattern */
const token = (pattern) => `(?i)(?<!\\S)(${pattern})(?!\\S)`;

/** @param {{ words: string }[]} some */
const anyOf = (some) => token(some.flatMap((group) => group.words.split(" ").map(escaped)).join("|") || "(?!)");

const keyword = { name: "keyword.control.forth" };
const operands = {
  newname: "entity.name.function.forth",
  name: "variable.other.forth",
  character: "constant.character.forth",
  file: "string.unquoted.forth",
  digits: "constant.numeric.forth",
};
const number = "[-#]{0,2}\\d[\\d.]*|-?\\d+\\.?\\d*e[-+]?\\d*|-?(?:\\$|0x)-?[\\da-f.]+|%-?[01.]+|'.'";

/** @param {(typeof groups)[number]} group @returns {object[]} */
function rulesFor({ role, until = "", words }) {
  const begin = anyOf([{ words }]);
  const end = until.length > 1 ? token(escaped(until)) : escaped(until);
  switch (role) {
    case "comment":
      if (until === "\n") return [{ name: "comment.line.forth", begin, end: "$" }];
      return [{ name: "comment.block.forth", begin, end: end || "(?!)" }];
    case "string":
      return [{ name: "string.quoted.forth", begin, end: `${end}|$` }];
    case "escaped-string":
      return [
        {
          name: "string.quoted.forth",
          begin,
          end: `${end}|$`,
          patterns: [{ name: "constant.character.escape", match: "\\\\." }],
        },
      ];
    case "locals": {
      const closer = `(?<!\\S)${escaped(until)}\\w?(?!\\S)`;
      const patterns = [
        { name: "comment.block.forth", begin: token("--"), end: `(?=${closer})` },
        { name: "comment.block.forth", begin: token("\\("), end: "\\)" },
        { name: "variable.parameter.forth", match: "\\S+" },
      ];
      return [{ begin, end: closer, captures: { 0: keyword }, patterns }];
    }
  }
  const operand = Object.entries(operands).find(([name]) => name === role)?.[1];
  return operand ? [{ match: `${begin}\\s+(\\S+)`, captures: { 1: keyword, 2: { name: operand } } }] : [];
}

/** @param {"neon" | "forth"} language */
export function grammar(language) {
  const seen = groups.filter(({ only }) => only !== (language === "neon" ? "standard" : "neon"));
  /** @param {string} role */
  const having = (role) => seen.filter((group) => group.role === role);
  const others = [
    { ...keyword, match: anyOf(having("keyword")) },
    { name: "constant.numeric.forth", match: token(number) },
    language === "neon"
      ? { name: "entity.name.function.member.forth", match: token("\\S+:") }
      : { name: "string.quoted.forth", match: '(?<!\\S)"(?:\\\\.|[^"])*"' },
  ];
  const opens = anyOf(having("opens"));
  const definition = {
    begin: `(?=${opens})(?:${anyOf(having("newname"))}\\s+(\\S+)|(\\S+))`,
    beginCaptures: { 2: keyword, 3: { name: operands.newname }, 4: keyword },
    end: anyOf(having("closes")),
    endCaptures: { 1: keyword },
    // In a definition only the immediate words parse.
    patterns: [...seen.filter((group) => group.immediate).flatMap(rulesFor), ...others],
  };
  return { scopeName: `source.${language}`, patterns: [definition, ...seen.flatMap(rulesFor), ...others] };
}
