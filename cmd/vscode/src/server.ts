// Starts and stops the language server.

import * as vscode from "vscode";
import { LanguageClient } from "vscode-languageclient/node";
import manifest from "../package.json" with { type: "json" };
import { findCommand } from "./command.ts";

const { languages } = manifest.contributes;

export class Server {
  #client?: LanguageClient;
  #turn = Promise.resolve();
  readonly #log = vscode.window.createOutputChannel("neonforth", { log: true });
  readonly #files = vscode.workspace.createFileSystemWatcher(`**/*{${languages.flatMap((l) => l.extensions).join(",")}}`);

  /** Restarts take turns, so that two servers never run. */
  restart(): Promise<void> {
    this.#turn = this.#turn.then(() => this.#start()).catch((error) => this.#log.error(String(error)));
    return this.#turn;
  }

  async #start() {
    await this.#stop();
    const command = await findCommand();
    if (!command) return;
    this.#client = new LanguageClient(
      "neonforth",
      { command: command.path, args: [...command.flags, "--lsp"] },
      {
        documentSelector: languages.flatMap(({ id }) => ["file", "untitled"].map((scheme) => ({ language: id, scheme }))),
        synchronize: { fileEvents: this.#files },
        outputChannel: this.#log,
      },
    );
    await this.#client.start();
  }

  async #stop() {
    const client = this.#client;
    this.#client = undefined;
    if (client?.isRunning()) await client.dispose();
  }

  async dispose() {
    await this.#turn;
    await this.#stop();
    this.#files.dispose();
    this.#log.dispose();
  }
}
