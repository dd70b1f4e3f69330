// Shows a run's window in a panel beside the editor.
//
// The window listens on the loopback interface of the machine that runs the program, and refuses to be framed. So the
// extension, which is on that machine, fetches its script and relays its messages. That works in a remote editor too.

import { type FSWatcher, mkdtempSync, rmSync, watch } from "node:fs";
import { readFile, writeFile } from "node:fs/promises";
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
    const files = vscode.Uri.file(this.#folder);
    const panel = vscode.window.createWebviewPanel(
      "neonforth.player",
      this.title,
      { viewColumn: vscode.ViewColumn.Beside, preserveFocus: true },
      { enableScripts: true, retainContextWhenHidden: true, localResourceRoots: [files, this.extension] },
    );
    this.#panel = panel;
    panel.onDidDispose(() => {
      this.#socket?.close();
      this.#panel = undefined;
      this.onClosed();
    });
    const address = new URL((await readFile(this.#addressFile, "utf8")).trim());
    for (const name of ["page.css", "page.js"]) {
      const response = await fetch(new URL(name, address));
      await writeFile(join(this.#folder, name), await response.text());
    }

    const { webview } = panel;
    webview.onDidReceiveMessage((message: FromPanel) => {
      if (message.kind === "connect") this.#connect(address, (reply) => void webview.postMessage(reply));
      else if (this.#socket?.readyState === WebSocket.OPEN) this.#socket.send(message.text);
    });
    const link = (folder: vscode.Uri, name: string) => webview.asWebviewUri(vscode.Uri.joinPath(folder, name));
    const own = webview.cspSource;
    webview.html = `<!doctype html>
<html lang="en" class="player-page">
<head>
<meta charset="utf-8">
<meta http-equiv="Content-Security-Policy" content="default-src 'none'; script-src ${own}; style-src ${own}; img-src data:">
<link rel="stylesheet" href="${link(files, "page.css")}">
<script src="${link(this.extension, "panel.js")}"></script>
<script type="module" src="${link(files, "page.js")}"></script>
</head>
<body></body>
</html>`;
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
