// Runs a file as a task, which needs no shell and so no quoting, and whose terminal stays when it has ended.

import { basename, dirname } from "node:path";
import * as vscode from "vscode";
import { findCommand, flagsFor } from "./command.ts";
import { Player } from "./player.ts";

/** There is one run at a time: the next stops it. */
export class Runs {
  #execution?: vscode.TaskExecution;
  #player?: Player;

  constructor(private readonly extension: vscode.Uri) {}

  async start(file: vscode.Uri | undefined, how: "once" | "watched") {
    const document = file ? await vscode.workspace.openTextDocument(file) : vscode.window.activeTextEditor?.document;
    const command = await findCommand();
    if (!document || !command) return;
    if (document.uri.scheme !== "file") {
      void vscode.window.showErrorMessage("Save this as a file before you run it, or send it to the prompt.");
      return;
    }
    await vscode.workspace.saveAll(false); // it may include the others
    await this.dispose();

    const name = basename(document.fileName);
    const flags = [...flagsFor(command, document)];
    if (how === "watched") {
      this.#player = new Player(this.extension, `Run of ${name}`, () => this.#stop());
      flags.push("--watch", "--window", ...this.#player.flags);
    }
    const path = name.startsWith("-") ? document.fileName : name;
    const process = new vscode.ProcessExecution(command.path, [...flags, path], { cwd: dirname(document.fileName) });
    const scope = vscode.workspace.getWorkspaceFolder(document.uri) ?? vscode.TaskScope.Workspace;
    const task = new vscode.Task({ type: "neonforth" }, scope, name, "neonforth", process, []);
    task.presentationOptions = { clear: true, echo: false, showReuseMessage: false, focus: how === "once" };
    this.#execution = await vscode.tasks.executeTask(task);
  }

  async #stop() {
    const execution = this.#execution;
    this.#execution = undefined;
    if (!execution || !vscode.tasks.taskExecutions.includes(execution)) return;
    await new Promise<void>((resolve) => {
      const listener = vscode.tasks.onDidEndTask((ended) => {
        if (ended.execution !== execution) return;
        listener.dispose();
        resolve();
      });
      execution.terminate();
    });
  }

  async dispose() {
    const stopped = this.#stop();
    this.#player?.dispose();
    this.#player = undefined;
    await stopped;
  }
}
