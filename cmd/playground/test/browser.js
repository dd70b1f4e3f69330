// What the playground's tests share: a plain file server for the site, and its visitors.

import { once } from "node:events";
import { readdirSync, readFileSync } from "node:fs";
import { createServer } from "node:http";
import { extname, join } from "node:path";
import { built, desktop, User, usersIn } from "../../internal/browsertest/browser.js";
import { Tab } from "./tab.js";

/** @import { Viewport } from "puppeteer-core" */

export {
  desktop,
  inEachBrowser,
  laptop,
  launch,
  listing,
  phone,
  projector,
  sideways,
  tablet,
} from "../../internal/browsertest/browser.js";

export const site = join(built, "site");
export const builder = join(built, "playground");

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

const home = await serve();

class Visitor extends User {
  home = home;

  /** @param {string} address @param {Viewport} viewport @param {() => void} [prepare] runs before the page's own code */
  async open(address = this.home, viewport = desktop, prepare = undefined) {
    return new Tab(await this.load(address, viewport, prepare)).loaded();
  }

  /** @param {string} name @param {Viewport} [viewport] */
  openFile(name, viewport) {
    return this.open(this.addressOf(name), viewport);
  }

  /** Makes a turnkey page, and opens it from disk. @param {string[]} args */
  turnkey(...args) {
    this.neonforth("--turnkey", "page.html", "--runtime", join(site, "neonforth.wasm"), ...args);
    return this.openFile("page.html");
  }
}

/** @param {"chromium" | "firefox"} kind */
export const usersOf = (kind) => usersIn(kind, (profile, folder) => new Visitor(profile, folder));
