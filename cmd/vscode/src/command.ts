// Finds the neonforth command, or says how to get it.

import { homedir } from "node:os";
import { delimiter, join } from "node:path";
import * as vscode from "vscode";
import which from "which";

export interface Command {
  path: string;
  flags: string[];
}

/** Returns nothing if the workspace is not trusted, since every use of the command runs the workspace's code. */
export async function findCommand(): Promise<Command | undefined> {
  if (!vscode.workspace.isTrusted) return undefined;
  const settings = vscode.workspace.getConfiguration("neonforth");
  const name = (settings.get<string>("path")?.trim() || "neonforth").replace(/^~(?=[\\/])/, () => homedir());
  // An editor that was started from a dock or a menu may lack the PATH of the user's shell.
  const path = await which(name, { nothrow: true, path: [process.env.PATH, join(homedir(), "go", "bin")].join(delimiter) });
  if (path) return { path, flags: settings.get("arguments", []) };
  void explainMissing(name);
  return undefined;
}

async function explainMissing(name: string) {
  const [setPath, retry] = ["Set the Path", "Try Again"];
  const choice = await vscode.window.showErrorMessage(
    `The command ${name} was not found. To install it, unpack the release archive for your system and put neonforth on the PATH, ` +
      `or run "go install ./cmd/neonforth" in a clone.`,
    setPath,
    retry,
  );
  if (choice === setPath) await vscode.commands.executeCommand("workbench.action.openSettings", "neonforth.path");
  if (choice === retry) await vscode.commands.executeCommand("neonforth.restart");
}

/** The flags for running a document, whose name may not say which language it is in. */
export function flagsFor(command: Command, document: vscode.TextDocument): string[] {
  return document.languageId === "forth" ? [...command.flags, "--std"] : command.flags;
}
