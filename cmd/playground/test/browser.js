// What the tests share: a browser, a plain file server for the site, and a user's hands and eyes.
// .ci/site builds the site and the command, and says in BUILT where they are.

import assert from "node:assert/strict";
import { execFileSync } from "node:child_process";
import { once } from "node:events";
import { existsSync, mkdtempSync, readdirSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { createServer } from "node:http";
import { tmpdir } from "node:os";
import { delimiter, extname, join } from "node:path";
import { after, before } from "node:test";
import { setTimeout as sleep } from "node:timers/promises";
import { fileURLToPath, pathToFileURL } from "node:url";
import puppeteer from "puppeteer-core";
import { Tab } from "./tab.js";

/** @import { TestContext } from "node:test" */
/** @import { Browser, Viewport } from "puppeteer-core" */

const built = process.env.BUILT ?? assert.fail("run these tests with .ci/site");
export const site = join(built, "site");
export const builder = join(built, "playground");
const command = join(built, "neonforth");

/** MacTutor's listing is not ours to include. It and its frames' checksums are in a folder beside the checkout, or nowhere. */
const hanoi = new URL("../../../../shared/hanoi/", import.meta.url);
export const listing = {
  skip: !existsSync(hanoi) && "there is no shared/hanoi beside the checkout",
  path: fileURLToPath(new URL("listing.nf", hanoi)),
  solve: "10 main 10 0 1 2 hanoi",
  checksums: () => readFileSync(new URL("solve-10.crc", hanoi), "utf8").trim().split(/\s+/),
};

export const desktop = { width: 1440, height: 790 };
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

/** Serves the site from a subfolder, knowing only the three oldest types and sending no other header. */
export async function serve() {
  const types = new Map(Object.entries({ ".html": "text/html", ".js": "text/javascript", ".css": "text/css" }));
  const server = createServer(({ url = "" }, response) => {
    const name = /^\/some\/where\/([^?]*)/.exec(url)?.[1] || "index.html";
    if (!readdirSync(site).includes(name)) return void response.writeHead(404).end();
    response.writeHead(200, { "Content-Type": types.get(extname(name)) ?? "application/octet-stream" });
    response.end(readFileSync(join(site, name)));
  });
  await once(server.listen(0, "127.0.0.1").unref(), "listening");
  const address = server.address();
  return `http://127.0.0.1:${typeof address === "object" && address?.port}/some/where/`;
}

/** Someone with a browser profile and a folder of their own, which end with the test. */
class User {
  /** Errors that no page caught, and requests that left the site. @type {string[]} */
  mishaps = [];

  /** @param {import("puppeteer-core").BrowserContext} profile @param {string} home @param {string} folder */
  constructor(profile, home, folder) {
    this.folder = folder;
    this.profile = profile;
    this.home = home;
  }

  /** @param {string} address @param {Viewport} viewport @param {() => void} [prepare] runs before the page's own code */
  async open(address = this.home, viewport = desktop, prepare = undefined) {
    const page = await this.profile.newPage();
    page.setDefaultTimeout(Number(process.env.PATIENCE ?? 120_000));
    page.on("pageerror", (error) => this.mishaps.push(String(error)));
    page.on("request", (request) => {
      const allowed = address.startsWith("file:") ? address : new URL(".", address).href;
      if (!/^(blob|data):/.test(request.url()) && !request.url().startsWith(allowed)) this.mishaps.push(request.url());
    });
    await page.setViewport(viewport);
    if (prepare) await page.evaluateOnNewDocument(prepare);
    await page.goto(address);
    return new Tab(page);
  }

  /** @param {string} name @param {Viewport} [viewport] */
  openFile(name, viewport) {
    return this.open(pathToFileURL(join(this.folder, name)).href, viewport);
  }

  /** Returns the file's path. @param {string} name @param {string | Uint8Array} content */
  write(name, content) {
    writeFileSync(join(this.folder, name), content);
    return join(this.folder, name);
  }

  /** Returns a file from the folder, where downloads arrive too, once it is there. @param {string} name */
  async read(name) {
    for (let tries = 0; tries < 1200 && !existsSync(join(this.folder, name)); tries++) await sleep(100);
    return readFileSync(join(this.folder, name));
  }

  /** Runs the command in the folder. @param {string[]} args */
  neonforth(...args) {
    return execFileSync(command, args, { cwd: this.folder, encoding: "utf8" });
  }

  /** Makes a turnkey page, and opens it from disk. @param {string[]} args */
  turnkey(...args) {
    this.neonforth("--turnkey", "page.html", "--runtime", join(site, "neonforth.wasm"), ...args);
    return this.openFile("page.html");
  }
}

/** Keeps a browser for a file's tests, and returns what gives each its user. @param {"chromium" | "firefox"} kind */
export function usersOf(kind) {
  /** @type {Browser} */
  let browser;
  let home = "";
  before(async () => {
    [browser, home] = await Promise.all([launch(kind), serve()]);
  });
  after(() => browser.close());
  return async (/** @type {TestContext} */ t) => {
    const folder = mkdtempSync(join(tmpdir(), "neonforth-test-"));
    const downloads =
      kind === "chromium" ? { downloadBehavior: { policy: /** @type {const} */ ("allow"), downloadPath: folder } } : {};
    const user = new User(await browser.createBrowserContext(downloads), home, folder);
    t.after(async () => {
      await user.profile.close();
      rmSync(folder, { recursive: true });
      assert.deepEqual(user.mishaps, []);
    });
    return user;
  };
}
