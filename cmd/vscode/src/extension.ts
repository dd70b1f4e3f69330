// The extension for VS Code: the language server, and commands that run Forth in a terminal.

import * as vscode from "vscode";
import { Prompts } from "./prompt.ts";
import { Runs } from "./run.ts";
import { Server } from "./server.ts";

let server: Server | undefined;

export function activate(context: vscode.ExtensionContext) {
  server = new Server();
  const restart = () => server?.restart();
  const runs = new Runs(context.extensionUri);
  const prompts = new Prompts(context.extensionUri);
  context.subscriptions.push(
    runs,
    prompts,
    vscode.commands.registerCommand("neonforth.restart", restart),
    vscode.commands.registerCommand("neonforth.run", (file?: vscode.Uri) => runs.start(file, "once")),
    vscode.commands.registerCommand("neonforth.watch", (file?: vscode.Uri) => runs.start(file, "watched")),
    vscode.commands.registerCommand("neonforth.send", () => prompts.send(vscode.window.activeTextEditor)),
    vscode.workspace.onDidGrantWorkspaceTrust(restart),
    vscode.workspace.onDidChangeWorkspaceFolders(restart),
    vscode.workspace.onDidChangeConfiguration((change) => change.affectsConfiguration("neonforth") && restart()),
  );
  void restart();
}

export function deactivate() {
  return server?.dispose();
}
