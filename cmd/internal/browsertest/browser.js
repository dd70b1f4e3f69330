// What the tests of all pages share: a browser, and a user with a folder and the command.
// .ci/site builds the command, and says in BUILT where it is.

import assert from "node:assert/strict";
import { execFileSync } from "node:child_process";
import { existsSync, mkdtempSync, readFileSync, rmSync, statSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { delimiter, join } from "node:path";
import { after, before, describe } from "node:test";
import { setTimeout as sleep } from "node:timers/promises";
import { fileURLToPath, pathToFileURL } from "node:url";
import puppeteer from "puppeteer-core";

/** @import { TestContext } from "node:test" */
/** @import { Browser, BrowserContext, Viewport } from "puppeteer-core" */

export const built = process.env.BUILT ?? assert.fail("run these tests with .ci/site");
export const command = join(built, "neonforth");

/** How many milliseconds a test waits for what it expects. */
export const patience = Number(process.env.PATIENCE ?? 120_000);

/** MacTutor's listing is not ours to include. It and its frames' checksums are in a folder beside the checkout, or nowhere. */
const hanoi = new URL("../../../../shared/hanoi/", import.meta.url);
export const listing = {
  skip: !existsSync(hanoi) && "there is no shared/hanoi beside the checkout",
  path: fileURLToPath(new URL("listing.nf", hanoi)),
  solve: "10 main 10 0 1 2 hanoi",
  checksums: () => readFileSync(new URL("solve-10.crc", hanoi), "utf8").trim().split(/\s+/),
};

export const desktop = { width: 1440, height: 790 };
export const laptop = { width: 1280, height: 800 };
export const projector = { width: 1920, height: 1000 };
export const sideways = { width: 844, height: 390 };
export const tablet = { width: 1024, height: 768 };
export const phone = { width: 390, height: 750, deviceScaleFactor: 2, isMobile: true, hasTouch: true };

/** @param {string[]} names */
function onPath(...names) {
  const folders = process.env.PATH?.split(delimiter) ?? [];
  return names.flatMap((name) => folders.map((folder) => join(folder, name))).find(existsSync) ?? assert.fail(`no ${names[0]}`);
}

/** @param {"chromium" | "firefox"} kind */
export function launch(kind) {
  if (kind === "firefox") return puppeteer.launch({ browser: kind, executablePath: onPath("firefox-esr", "firefox") });
  const asRoot = process.getuid?.() === 0 ? ["--no-sandbox"] : []; // Chromium refuses to run as root with it
  const args = ["--disable-gpu", "--disable-quic", "--disable-component-update", ...asRoot];
  return puppeteer.launch({ executablePath: onPath("chromium", "chromium-browser", "google-chrome"), args });
}

/** Runs in a page, so that a busy machine does not make it give up on its worker, or take a notice away unseen. */
function stretchDeadlines() {
  window.setTimeout = new Proxy(window.setTimeout, {
    apply: (set, self, [handler, delay, ...rest]) =>
      Reflect.apply(set, self, [handler, delay >= 1000 ? delay * 10 : delay, ...rest]),
  });
}

/** Someone with a browser profile and a folder of their own, which end with the test. */
export class User {
  /** Errors that no page caught, and requests that left the site. @type {string[]} */
  mishaps = [];

  /** @param {BrowserContext} profile @param {string} folder */
  constructor(profile, folder) {
    this.folder = folder;
    this.profile = profile;
  }

  /** @param {string} address @param {Viewport} viewport @param {() => void} [prepare] runs before the page's own code */
  async load(address, viewport = desktop, prepare = undefined) {
    const page = await this.profile.newPage();
    page.setDefaultTimeout(patience);
    page.on("pageerror", (error) => this.mishaps.push(String(error)));
    page.on("dialog", (question) => question.type() === "beforeunload" && question.accept());
    page.on("request", (request) => {
      const allowed = address.startsWith("file:") ? address : new URL(".", address).href;
      if (!/^(blob|data):/.test(request.url()) && !request.url().startsWith(allowed)) this.mishaps.push(request.url());
    });
    await page.setViewport(viewport);
    await page.evaluateOnNewDocument(stretchDeadlines);
    if (prepare) await page.evaluateOnNewDocument(prepare);
    await page.goto(address);
    return page;
  }

  /** @param {string} name */
  addressOf(name) {
    return pathToFileURL(join(this.folder, name)).href;
  }

  /** Returns the file's path. @param {string} name @param {string | Uint8Array} content */
  write(name, content) {
    writeFileSync(join(this.folder, name), content);
    return join(this.folder, name);
  }

  /** Returns a file from the folder, where downloads arrive too, once it is there. @param {string} name */
  async read(name) {
    const path = join(this.folder, name);
    const arrived = () => existsSync(path) && statSync(path).size > 0; // Firefox begins with an empty one
    for (const deadline = Date.now() + patience; !arrived() && Date.now() < deadline; ) await sleep(100);
    return readFileSync(path);
  }

  /** Runs the command in the folder. @param {string[]} args */
  neonforth(...args) {
    return execFileSync(command, args, { cwd: this.folder, encoding: "utf8", stdio: "pipe" });
  }

  async leave() {
    await this.profile.close();
    rmSync(this.folder, { recursive: true });
  }
}

/** Keeps a browser for a file's tests, and returns what gives each its user.
 * @template {User} U @param {"chromium" | "firefox"} kind @param {(profile: BrowserContext, folder: string) => U} newUser */
export function usersIn(kind, newUser) {
  /** @type {Browser} */
  let browser;
  before(async () => {
    browser = await launch(kind);
  });
  after(() => browser.close());
  return async (/** @type {TestContext} */ t) => {
    const folder = mkdtempSync(join(tmpdir(), "neonforth-test-"));
    const profile = await browser.createBrowserContext({ downloadBehavior: { policy: "allow", downloadPath: folder } });
    const user = newUser(profile, folder);
    t.after(async () => {
      await user.leave();
      assert.deepEqual(user.mishaps, []);
    });
    return user;
  };
}

/** Declares some tests once for each browser.
 * @template NewUser @param {(kind: "chromium" | "firefox") => NewUser} usersOf
 * @param {(newUser: NewUser, kind: "chromium" | "firefox") => void} declare */
export function inEachBrowser(usersOf, declare) {
  for (const kind of /** @type {const} */ (["chromium", "firefox"])) describe(kind, () => declare(usersOf(kind), kind));
}
