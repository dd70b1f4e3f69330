// The grammars, in the engine that VS Code runs them with.

import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import { test } from "node:test";
import oniguruma from "vscode-oniguruma";
import textmate from "vscode-textmate";
import { grammar } from "../grammar.js";

await oniguruma.loadWASM(readFileSync(new URL(import.meta.resolve("vscode-oniguruma/release/onig.wasm"))));

/** Returns the pieces of a text that have a colour, each with the start of its scope.
 * @param {"neon" | "forth"} language @param {string} text */
async function coloured(language, text) {
  const registry = new textmate.Registry({
    onigLib: Promise.resolve(oniguruma),
    loadGrammar: async () => textmate.parseRawGrammar(JSON.stringify(grammar(language)), "grammar.json"),
  });
  const tokenizer = (await registry.loadGrammar(`source.${language}`)) ?? assert.fail();
  const pieces = [];
  let state = textmate.INITIAL;
  for (const line of text.split("\n")) {
    const { tokens, ruleStack } = tokenizer.tokenizeLine(line, state);
    state = ruleStack;
    let last;
    for (const { startIndex, endIndex, scopes } of tokens) {
      const kind = scopes[1]?.split(".")[0];
      if (kind && kind === last) pieces[pieces.length - 1] += line.slice(startIndex, endIndex);
      else if (kind) pieces.push(`${kind}=${line.slice(startIndex, endIndex)}`);
      last = kind;
    }
  }
  return pieces.join(" · ");
}

/** @type {["neon" | "forth", string, string][]} */
const cases = [
  ["forth", ": sq ( n -- n ) dup * ; \\ done", "keyword=: · entity=sq · comment=( n -- n ) · keyword=; · comment=\\ done"],
  ["forth", "VARIABLE x  : mk variable ; 5", "keyword=VARIABLE · entity=x · keyword=: · entity=mk · keyword=; · constant=5"],
  [
    "forth",
    ": p postpone ; ['] ( ;",
    "keyword=: · entity=p · keyword=postpone · variable=; · keyword=['] · variable=( · keyword=;",
  ],
  ["forth", 's\\" a\\"b" ." ( c" "d e" 2', 'string=s\\" a\\"b" · string=." ( c" · string="d e" · constant=2'],
  ["forth", ":noname {: a -- b :} ;", "keyword=:noname · keyword={: · variable=a · comment=-- b  · keyword=:} · keyword=;"],
  ["forth", "( one\ntwo ) (* 3", "comment=( one · comment=two ) · constant=3"],
  ["neon", "(* 3 *) draw: box  $ FF", "comment=(* 3 *) · entity=draw: · keyword=$ · constant=FF"],
  ["neon", ':m at: " x" ;m', 'keyword=:m · entity=at: · string=" x" · keyword=;m'],
];
for (const [language, text, want] of cases) {
  test(`${language}: ${text}`, async () => assert.equal(await coloured(language, text), want));
}
