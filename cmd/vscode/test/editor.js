// One sitting at the editor: each test goes on from the one before.

import assert from "node:assert/strict";
import { existsSync } from "node:fs";
import { join } from "node:path";
import { after, afterEach, before, test } from "node:test";
import { command } from "../../internal/browsertest/browser.js";
import { Workbench } from "./workbench.js";

const editor = new Workbench();
const log = join(editor.home, "started");

before(async () => {
  editor.write("main.nf", "include shapes.nf\n: demo ( -- )  20 square  6 7 * . ;\ndemo\n");
  editor.write("shapes.nf", "\\ Shapes to draw.\n: square { side -- }  0 0 side side paint-rect ;\n");
  editor.write("slip.fs", ": cube ( n -- n )\n\tdup dup * *  ;\n: twice ( n -- n )  dupp + ;\n11 cube .\n");
  editor.write("../logged", `#!/bin/sh\necho "$@" >>'${log}'\nexec '${command}' "$@"\n`);
  editor.configure({ "neonforth.path": join(editor.home, "logged") });
  await editor.start();
});
afterEach(async (t) => {
  if (process.env.SCREENSHOTS) await editor.page.screenshot({ path: `${process.env.SCREENSHOTS}/${t.name.slice(0, 12)}.png` });
});
after(() => editor.close());

test("an untrusted workspace gets colours, and nothing is run", async () => {
  await editor.open("slip.fs");
  await editor.find(".statusbar", "Restricted Mode");
  await editor.find(".statusbar", "Forth");
  await editor.command("Developer: Show Running Extensions");
  await editor.find(".runtime-extensions-editor .extension", "neonforth");
  assert.equal(existsSync(log), false, "the command was run");
  await editor.open("slip.fs");
  await editor.until("a comment in a colour of its own", () =>
    editor.page.$$eval(".view-line span span", (spans) => spans.some((s) => /^\(\sn\s--\sn\s\)$/.test(s.textContent))),
  );
});

test("a mistake is underlined once the workspace is trusted, and a quick fix mends it", async () => {
  await editor.click(".statusbar-item-label", "Restricted Mode");
  await editor.click(".workspace-trust-editor .monaco-button", "Trust");
  await editor.find(".workspace-trust-editor", "You trust this folder");
  await editor.click(".monaco-modal-editor-block .codicon-close", "");
  await editor.open("slip.fs", 3, 22);
  await editor.page.waitForSelector(".squiggly-error");
  assert.match(editor.read("../started"), /^--lsp\n/);
  await editor.press("Control", ".");
  await editor.find(".action-widget", "Change to dup");
  await editor.press("Enter");
  await editor.find(".view-line", ": twice ( n -- n )  dup + ;");
  await editor.page.waitForSelector(".squiggly-error", { hidden: true });
});

test("the selection goes to a prompt", async () => {
  await editor.press("Control", "a");
  await editor.press("Shift", "Enter");
  await editor.find(".xterm-rows", "1331");
});

test("a rename crosses files", async () => {
  await editor.open("main.nf", 2, 21);
  await editor.press("F2");
  await editor.page.waitForSelector(".rename-input:focus");
  await editor.page.keyboard.type("solid-box\n");
  await editor.find(".view-line", "20 solid-box");
  await editor.command("File: Save All");
  await editor.until("the new name in the other file", () => editor.read("shapes.nf").includes(": solid-box { side -- }"));
});

test("a file runs in a terminal", async () => {
  await editor.command("neonforth: Run File");
  await editor.find(".xterm-rows", "42");
});

test("a run shows its picture, and again after a save", async () => {
  await editor.open("main.nf", 2, 16);
  await editor.command("neonforth: Run File with Its Picture");
  await editor.until("a square of 20", async () => (await editor.picture())?.black === 20 * 20);
  await editor.open("main.nf", 2, 16); // which would cover the player if that had taken the focus
  await editor.page.keyboard.type("1");
  await editor.press("Control", "s");
  await editor.until("a square of 120", async () => (await editor.picture())?.black === 120 * 120);
  await editor.find(".tab.active", "Run of main.nf");
});

test("a missing command is explained", async () => {
  editor.configure({});
  await editor.find(".notification-toast", "The command neonforth was not found. To install it");
});
