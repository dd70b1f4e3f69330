// Shows a run's window in a panel beside the editor.
//
// The window listens on the loopback interface of the machine that runs the program, and refuses to be framed. So the
// extension, which is on that machine, fetches its page and relays its messages. That works in a remote editor too.

import { type FSWatcher, mkdtempSync, rmSync, watch } from "node:fs";
import { readFile } from "node:fs/promises";
import { tmpdir } from "node:os";
import { join } from "node:path";
import * as vscode from "vscode";
import { WebSocket } from "ws";
import type { FromPanel, ToPanel } from "./messages.ts";

export class Player {
  readonly #folder = mkdtempSync(join(tmpdir(), "neonforth-player-"));
  readonly #addressFile = join(this.#folder, "address");
  readonly #watcher: FSWatcher;
  #panel?: vscode.WebviewPanel;
  #socket?: WebSocket;

  /** For the command, so that it tells us of its window and opens no browser. */
  readonly flags = ["--window-address", this.#addressFile];

  constructor(
    private readonly extension: vscode.Uri,
    private readonly title: string,
    private readonly onClosed: () => void,
  ) {
    this.#watcher = watch(this.#folder, (_, name) => {
      if (name !== "address" || this.#panel) return;
      this.#show().catch((error) => this.#panel && vscode.window.showErrorMessage(`The picture cannot be shown: ${error}`));
    });
  }

  async #show() {
    const panel = vscode.window.createWebviewPanel(
      "neonforth.player",
      this.title,
      { viewColumn: vscode.ViewColumn.Beside, preserveFocus: true },
      { enableScripts: true, retainContextWhenHidden: true, localResourceRoots: [] },
    );
    this.#panel = panel;
    panel.onDidDispose(() => {
      this.#socket?.close();
      this.#panel = undefined;
      this.onClosed();
    });
    const address = new URL((await readFile(this.#addressFile, "utf8")).trim());
    const response = await fetch(address);
    const page = await response.text();
    if (!response.ok) throw new Error(page);
    const relay = await readFile(join(this.extension.fsPath, "panel.js"), "base64");

    const { webview } = panel;
    webview.onDidReceiveMessage((message: FromPanel) => {
      if (message.kind === "connect") this.#connect(address, (reply) => void webview.postMessage(reply));
      else if (this.#socket?.readyState === WebSocket.OPEN) this.#socket.send(message.text);
    });
    // The page's own policy allows a script from a data: address.
    webview.html = page.replace("<script", `<script src="data:text/javascript;base64,${relay}"></script><script`);
  }

  /** The panel asks again whenever the editor reloads it, as when it is moved to another window. */
  #connect(address: URL, tell: (message: ToPanel) => void) {
    this.#socket?.close();
    const socket = new WebSocket(`ws://${address.host}${address.pathname}feed`, { origin: address.origin });
    this.#socket = socket;
    const current = () => this.#socket === socket && this.#panel !== undefined;
    socket.on("message", (data) => current() && tell({ kind: "update", text: data.toString() }));
    socket.on("close", (_, reason) => current() && tell({ kind: "closed", text: reason.toString() }));
    socket.on("error", () => {}); // a close follows, which the player shows
  }

  dispose() {
    this.#watcher.close();
    this.#panel?.dispose();
    rmSync(this.#folder, { recursive: true, force: true });
  }
}
