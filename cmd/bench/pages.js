// Times what a visitor waits for in Chromium: BUILT=DIR node cmd/bench/pages.js [picture | hanoi | stop | invaders]...
// DIR holds the command as neonforth, and what cmd/playground --out writes as site.

import { execFileSync } from "node:child_process";
import { mkdtempSync, rmSync, statSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { setTimeout as sleep } from "node:timers/promises";
import { pathToFileURL } from "node:url";
import { command } from "../internal/browsertest/browser.js";
import { desktop, launch, serve, site } from "../playground/test/browser.js";
import { prompt, Tab } from "../playground/test/tab.js";

const folder = mkdtempSync(join(tmpdir(), "neonforth-bench-"));
const browser = await launch("chromium");

/** @param {() => unknown} work */
async function milliseconds(work) {
  const start = performance.now();
  await work();
  return Math.round(performance.now() - start);
}

/** @param {Tab} tab @param {string} id @param {RegExp} wanted */
function awaitText({ page }, id, wanted) {
  const shows = (/** @type {string} */ id, /** @type {string} */ text) =>
    new RegExp(text).test(document.getElementById(id)?.textContent ?? "");
  return page.waitForFunction(shows, { polling: 10, timeout: 0 }, id, wanted.source);
}

/** Each visit is a first one. @param {string} address @param {(tab: Tab, firstPicture: number) => Promise<void>} visit */
async function open(address, visit) {
  const profile = await browser.createBrowserContext();
  const tab = new Tab(await profile.newPage());
  await tab.page.setViewport(desktop);
  await sleep(1500); // a new profile's window keeps Chromium itself busy for a second
  await visit(tab, await milliseconds(() => tab.page.goto(address).then(() => awaitText(tab, "counter", /Frame/))));
  await profile.close();
}

/** @param {Tab} tab @param {string} line */
async function start(tab, line) {
  await tab.settle();
  await tab.paste(line, prompt);
  await tab.press("Enter");
}

/** @param {Tab} tab */
async function hanoi(tab) {
  const solve = "12 main 12 0 1 2 hanoi";
  const args = ["--html", join(folder, "hanoi.html"), "examples/hanoi.nf", "-e", solve];
  const timeExport = () => milliseconds(() => execFileSync(command, args, { stdio: "pipe" }));
  const exported = Math.min(await timeExport(), await timeExport(), await timeExport()); // the first competes with the page
  await tab.settle();
  await tab.paste(`include examples/hanoi.nf\n.( begun ) cr  ${solve}  .( solved )`);
  await sleep(3000); // for the checker, which an edit starts
  await tab.page.click("#run");
  const hurried = await milliseconds(async () => {
    await awaitText(tab, "printed", /begun/);
    await tab.page.$eval("button#hurry", (button) => button.click());
    await awaitText(tab, "printed", /solved/);
  });
  console.log(`${solve}: ${hurried} ms with "Finish quickly" to ${await tab.text("#counter")}, ${exported} ms for --html`);
}

/** @param {Tab} tab */
async function stop(tab) {
  for (const loop of ["begin again", "9999999 0 do loop  begin 0 0 512 342 invert-oval again"]) {
    await start(tab, `: spin ${loop} ;  spin`);
    await sleep(500);
    const took = await milliseconds(async () => {
      await tab.page.$eval("button#stop", (button) => button.click());
      await awaitText(tab, "state", /Interrupted|Stopped/);
    });
    console.log(`Stop in ${loop}: ${took} ms`);
  }
}

/** @param {Tab} tab */
async function invaders(tab) {
  const frames = async () => Number((await tab.text("#counter")).replace(/\D/g, ""));
  await sleep(2000);
  const before = await frames();
  const took = await milliseconds(() => sleep(8000));
  console.log(`invaders: ${(((await frames()) - before) / (took / 1000)).toFixed(1)} frames a second`);
}

const home = await serve();

/** @type {Record<string, () => Promise<void>>} */
const measures = {
  async picture() {
    /** @type {number[]} */
    const times = [];
    while (times.length < 5) await open(home, async (_, took) => void times.push(took));
    console.log(`runtime.bin: ${statSync(join(site, "runtime.bin")).size} bytes`);
    console.log(`the first picture: ${times.sort((a, b) => a - b)[2]} ms, the median of 5`);
  },
  hanoi: () => open(home, hanoi),
  stop: () => open(home, stop),
  invaders() {
    const page = join(folder, "invaders.html");
    execFileSync(command, ["--turnkey", page, "--runtime", join(site, "neonforth.wasm"), "--example", "invaders"]);
    return open(pathToFileURL(page).href, invaders);
  },
};

try {
  const chosen = process.argv.slice(2);
  for (const name of chosen.length > 0 ? chosen : Object.keys(measures)) {
    if (!Object.hasOwn(measures, name)) throw new Error(`there is no ${name}, only ${Object.keys(measures).join(", ")}`);
    await measures[name]();
  }
} finally {
  await browser.close();
  rmSync(folder, { recursive: true });
}
