// Keeps a terminal with neonforth's prompt for each language, and types the editor's text there.

import { dirname } from "node:path";
import * as vscode from "vscode";
import { findCommand, flagsFor } from "./command.ts";
import { Player } from "./player.ts";

export class Prompts {
  readonly #open = new Map<string, { terminal: vscode.Terminal; player: Player }>();
  readonly #listener = vscode.window.onDidCloseTerminal((closed) => {
    for (const [language, { terminal, player }] of this.#open) {
      if (terminal !== closed) continue;
      player.dispose();
      this.#open.delete(language);
    }
  });

  constructor(private readonly extension: vscode.Uri) {}

  async send(editor: vscode.TextEditor | undefined) {
    if (!editor) return;
    const { document, selection } = editor;
    const text = selection.isEmpty ? document.lineAt(selection.active).text : document.getText(selection);
    const terminal = await this.#terminalFor(document);
    terminal?.show(true);
    // To the prompt a tab or any other control character would be a key, and to Forth it is a space.
    terminal?.sendText(text.trimEnd().replace(/[^\P{Cc}\n]/gu, " "));
  }

  async #terminalFor(document: vscode.TextDocument) {
    const command = await findCommand();
    if (command && !this.#open.has(document.languageId)) {
      const name = document.languageId === "forth" ? "Forth prompt" : "NEON prompt";
      const player = new Player(this.extension, name, () => {});
      const terminal = vscode.window.createTerminal({
        name,
        shellPath: command.path,
        shellArgs: [...flagsFor(command, document), ...player.flags],
        cwd: document.uri.scheme === "file" ? dirname(document.fileName) : undefined,
        isTransient: true,
      });
      this.#open.set(document.languageId, { terminal, player });
    }
    return this.#open.get(document.languageId)?.terminal;
  }

  dispose() {
    this.#listener.dispose();
    for (const { player } of this.#open.values()) player.dispose();
  }
}
