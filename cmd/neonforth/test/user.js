// A user who runs the command in a terminal, and opens what it offers in a browser.

import assert from "node:assert/strict";
import { spawn } from "node:child_process";
import { once } from "node:events";
import { setTimeout as sleep } from "node:timers/promises";
import { stripVTControlCharacters } from "node:util";
import { command, desktop, patience, User, usersIn } from "../../internal/browsertest/browser.js";
import { Viewer } from "../../internal/browsertest/viewer.js";

/** @import { Viewport } from "puppeteer-core" */

/** The command on a pseudo-terminal, which script(1) provides. Its PATH has no browser to start. */
class Terminal {
  #unread = "";
  #script;

  /** @param {string} folder @param {string[]} args */
  constructor(folder, args) {
    const words = ["env", `PATH=${folder}`, command, ...args].map((word) => `'${word.replaceAll("'", "'\\''")}'`);
    this.#script = spawn("script", ["-qec", `stty cols 100 rows 24; exec ${words.join(" ")}`, "/dev/null"], {
      cwd: folder,
      env: { PATH: process.env.PATH, HOME: folder, TERM: "xterm" },
    });
    this.#script.stdout.setEncoding("utf8").on("data", (text) => {
      this.#unread += stripVTControlCharacters(text).replaceAll("\r", "");
    });
    this.status = once(this.#script, "exit").then(([status]) => status);
  }

  /** Waits for some text, and returns it. What came before is not searched again. @param {RegExp} wanted */
  async see(wanted) {
    for (const deadline = Date.now() + patience; !wanted.test(this.#unread) && Date.now() < deadline; ) await sleep(20);
    const found = wanted.exec(this.#unread) ?? assert.fail(`want ${wanted} in the terminal, which shows: ${this.#unread}`);
    this.#unread = this.#unread.slice(found.index + found[0].length);
    return found[0];
  }

  /** @param {string} keys */
  type(keys) {
    this.#script.stdin.write(keys);
  }

  /** Presses Ctrl-C. */
  interrupt() {
    this.type("\x03");
  }

  close() {
    this.#script.kill("SIGKILL"); // which hangs the terminal up
    return this.status;
  }
}

class CommandUser extends User {
  /** @type {Terminal[]} */
  #terminals = [];

  /** Starts the command with a window, and opens no page yet. @param {string[]} args */
  async start(...args) {
    const terminal = new Terminal(this.folder, ["--window", ...args]);
    this.#terminals.push(terminal);
    return { terminal, address: (await terminal.see(/http:\S+\n/)).trim() };
  }

  /** @param {string} address @param {Viewport} viewport @param {() => void} [prepare] runs before the page's own code */
  async open(address, viewport = desktop, prepare = undefined) {
    const tab = new Viewer(await this.load(address, viewport, prepare));
    await tab.see("#state", /^(?!Connecting)./);
    return tab;
  }

  /** Starts the command, and opens its window. @param {string[]} args */
  async watch(...args) {
    const { terminal, address } = await this.start(...args);
    return { terminal, address, tab: await this.open(address) };
  }

  /** Records a run with --html, and opens the file. @param {string[]} args */
  record(...args) {
    this.neonforth("--html", "run.html", ...args);
    return this.open(this.addressOf("run.html"));
  }

  /** @override */
  async leave() {
    await Promise.all(this.#terminals.map((terminal) => terminal.close()));
    await super.leave();
  }
}

/** @param {"chromium" | "firefox"} kind */
export const usersOf = (kind) => usersIn(kind, (profile, folder) => new CommandUser(profile, folder));
