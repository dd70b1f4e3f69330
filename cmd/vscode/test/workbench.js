// code-server with the extension installed from its .vsix, and a user's hands on it. .ci/editor says where both are.

import assert from "node:assert/strict";
import { execFileSync, spawn } from "node:child_process";
import { once } from "node:events";
import { mkdirSync, mkdtempSync, readdirSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { dirname, join } from "node:path";
import { createInterface } from "node:readline";
import { setTimeout as sleep } from "node:timers/promises";
import { built, launch, patience } from "../../internal/browsertest/browser.js";

/** @import { KeyInput, Page } from "puppeteer-core" */

const codeServer = process.env.CODE_SERVER ?? assert.fail("run this with .ci/editor");

const settings = {
  "workbench.startupEditor": "none",
  "workbench.secondarySideBar.defaultVisibility": "hidden",
  "security.workspace.trust.startupPrompt": "never",
  "terminal.integrated.gpuAcceleration": "off", // so that a terminal's text is in the page
  "files.autoSave": "off",
  "chat.disableAIFeatures": true,
  "extensions.autoCheckUpdates": false,
};

export class Workbench {
  home = mkdtempSync(join(tmpdir(), "neonforth-vscode-"));
  folder = join(this.home, "my project");
  /** What is to be undone at the end, in reverse. @type {(() => unknown)[]} */
  #undo = [() => rmSync(this.home, { recursive: true, force: true })];
  /** @type {Page | undefined} */
  #page;

  get page() {
    return this.#page ?? assert.fail("the editor has not started");
  }

  /** @param {string} name @param {string} text */
  write(name, text) {
    mkdirSync(dirname(join(this.folder, name)), { recursive: true });
    writeFileSync(join(this.folder, name), text, { mode: 0o755 });
  }

  /** @param {string} name */
  read(name) {
    return readFileSync(join(this.folder, name), "utf8");
  }

  /** @param {Record<string, string>} own */
  configure(own) {
    this.write("../data/Machine/settings.json", JSON.stringify(own));
  }

  async start() {
    this.write("../data/User/settings.json", JSON.stringify(settings));
    const flags = ["--user-data-dir", join(this.home, "data"), "--extensions-dir", join(this.home, "extensions")];
    const env = { PATH: `${dirname(codeServer)}:/usr/bin:/bin`, HOME: this.home, EXTENSIONS_GALLERY: "{}" };
    const vsix = readdirSync(built).find((name) => name.endsWith(".vsix")) ?? assert.fail("there is no .vsix");
    execFileSync(codeServer, [...flags, "--install-extension", join(built, vsix)], { env });

    const local = ["--auth=none", "--bind-addr=127.0.0.1:0", "--disable-telemetry", "--disable-update-check", "--disable-proxy"];
    const server = spawn(codeServer, [...flags, ...local], { env, detached: true, stdio: ["ignore", "pipe", "ignore"] });
    this.#undo.push(() => server.pid && process.kill(-server.pid, "SIGKILL") && once(server, "exit"));
    let address;
    for await (const line of createInterface(server.stdout)) {
      address = line.match(/http:\/\/127\.0\.0\.1:\d+/)?.[0];
      if (address) break;
    }
    server.stdout.resume();

    const browser = await launch("chromium");
    this.#undo.push(() => browser.close());
    this.#page = await browser.newPage();
    this.page.setDefaultTimeout(patience);
    await this.page.setViewport({ width: 1500, height: 900 });
    await this.page.goto(`${address}/?folder=${encodeURIComponent(this.folder)}`);
  }

  async close() {
    for (const undo of this.#undo.reverse()) await undo();
  }

  /** Waits for a condition. @template T @param {string} what @param {() => T | Promise<T>} look */
  async until(what, look) {
    for (const deadline = Date.now() + patience; Date.now() < deadline; await sleep(100)) {
      const seen = await look();
      if (seen) return seen;
    }
    // biome-ignore lint/performance/useDomNodeTextContent: only what can be seen is wanted
    const shown = await this.page.evaluate(() => document.body.innerText);
    return assert.fail(`waited in vain for ${what}. The editor shows:\n${shown}`);
  }

  /** Waits for an element with some text, and returns it. @param {string} selector @param {string} text */
  find(selector, text) {
    return this.until(`${text} in ${selector}`, async () => {
      for (const element of await this.page.$$(selector)) {
        const content = await element.evaluate((e) => (e.checkVisibility() && e.textContent) || "");
        if (content.replaceAll("\u00a0", " ").includes(text)) return element;
      }
    });
  }

  /** @param {string} selector @param {string} text */
  async click(selector, text) {
    await this.until(`a click on ${text}`, async () => {
      const element = await this.find(selector, text);
      return element.click().then(
        () => true,
        () => false, // the editor has drawn it afresh
      );
    });
  }

  /** Presses the last key with the others held. @param {KeyInput[]} keys */
  async press(...keys) {
    for (const key of keys) await this.page.keyboard.down(key);
    for (const key of keys.reverse()) await this.page.keyboard.up(key);
  }

  /** Chooses from the command palette. @param {string} title */
  async command(title) {
    await this.press("F1");
    await this.page.waitForSelector(".quick-input-widget input:focus");
    await this.page.keyboard.type(title);
    await this.find(".quick-input-list .monaco-list-row.focused", title);
    await this.press("Enter");
  }

  /** Opens a file, with the cursor at a line and a column. @param {string} name */
  async open(name, line = 1, column = 1) {
    await this.click(".explorer-item", name);
    await this.find(".tab.active", name);
    await this.click(`.monaco-editor[data-uri$="${name}"] .view-line`, "");
    await this.press("Control", "g");
    await this.page.waitForSelector(".quick-input-widget input:focus");
    await this.page.keyboard.type(`${line}:${column}\n`);
    await this.find(".statusbar", `Ln ${line}, Col ${column}`);
  }

  /** Counts the pixels of the picture in the player, if that is open. */
  async picture() {
    for (const frame of this.page.frames()) {
      const counts = await frame
        .$eval("canvas#picture", (canvas) => {
          const pixels = new Uint32Array(
            canvas.getContext("2d")?.getImageData(0, 0, canvas.width, canvas.height).data.buffer ?? [],
          );
          return { black: pixels.filter((pixel) => pixel === 0xff000000).length, all: pixels.length };
        })
        .catch(() => undefined); // it is another frame
      if (counts) return counts;
    }
  }
}
