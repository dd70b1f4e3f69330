// A tab that shows the playground or a turnkey page.

import assert from "node:assert/strict";
import { setTimeout as sleep } from "node:timers/promises";
/** @import { KeyInput, Page } from "puppeteer-core" */

export const editor = "#editor .cm-content";
export const prompt = ".prompt .cm-content";

export class Tab {
  /** @param {Page} page */
  constructor(page) {
    this.page = page;
  }

  /** The text of all that matches and is in sight, a line each. @param {string} selector */
  text(selector) {
    return this.page.$$eval(selector, (all) =>
      all.flatMap((one) => (one.checkVisibility({ visibilityProperty: true }) ? [one.textContent] : [])).join("\n"),
    );
  }

  /** Waits for some text. @param {string} selector @param {RegExp} wanted */
  async see(selector, wanted) {
    const deadline = Date.now() + this.page.getDefaultTimeout();
    while (!wanted.test(await this.text(selector)) && Date.now() < deadline) await sleep(50);
    assert.match(await this.text(selector), wanted);
  }

  program() {
    return this.text("#editor .cm-line");
  }

  /** Presses the last key while the others are held. @param {KeyInput[]} keys */
  async press(...keys) {
    for (const key of keys) await this.page.keyboard.down(key);
    for (const key of keys.toReversed()) await this.page.keyboard.up(key);
  }

  /** Pastes over what an editor holds. @param {string} text */
  async paste(text, selector = editor) {
    await this.page.focus(selector);
    await this.press("Control", "a");
    await this.page.$eval(
      selector,
      (target, text) => {
        const clipboardData = new DataTransfer();
        clipboardData.setData("text/plain", text);
        const event = new Event("paste", { bubbles: true, cancelable: true }); // Firefox empties a ClipboardEvent
        target.dispatchEvent(Object.assign(event, { clipboardData }));
      },
      text,
    );
  }

  /** Waits until nothing runs, and the page shows that. */
  async settle() {
    await this.page.waitForSelector('#stop[aria-disabled="true"]');
    await this.see("#state", /prompt|Failed|Interrupted|Stopped|Ended/);
  }

  /** Starts a program, and waits until the player has turned to it. @param {string} text */
  async start(text, name = `program${++this.#programs}.nf`) {
    await this.choose("new");
    await this.page.focus("#name");
    await this.press("Control", "a");
    await this.page.keyboard.type(`${name}\n`);
    await this.paste(text);
    await this.page.click("#run");
    await this.see("#title", new RegExp(name));
  }
  #programs = 0;

  /** Runs a program to its end, and returns what it printed. @param {string} text @param {string} [name] */
  async run(text, name) {
    await this.start(text, name);
    await this.settle();
    return (await this.text("#printed")).trim();
  }

  /** Types a line at the prompt, and waits for the output to end in a certain way. @param {string} line @param {RegExp} answer */
  async enter(line, answer) {
    await this.paste(line, prompt);
    await this.press("Enter");
    await this.see("#printed", answer);
    await this.settle();
  }

  /** Opens files as the button does. @param {string[]} paths */
  async pick(...paths) {
    await (await this.page.$("input#picker"))?.uploadFile(...paths);
  }

  /** Presses a button, which may be in a menu. @param {string} id */
  async choose(id) {
    if (!(await this.text(`#${id}`))) await this.page.click("#more");
    await this.page.click(`#${id}`);
  }

  /** Lets a program that has begun to draw run to its end at full speed. */
  async hurry() {
    await this.see("#counter", /Frame/);
    await this.page.click("#hurry");
    await this.settle();
  }

  /** The size in MiB of the worker's memory, which never shrinks. Only Chromium tells. */
  async workerMemory() {
    const [{ client }] = this.page.workers();
    const prototype = await client.send("Runtime.evaluate", { expression: "WebAssembly.Memory.prototype" });
    const { objects } = await client.send("Runtime.queryObjects", { prototypeObjectId: prototype.result.objectId ?? "" });
    const functionDeclaration = "function () { return this[0].buffer.byteLength / 2 ** 20 }";
    return Number(
      (await client.send("Runtime.callFunctionOn", { objectId: objects.objectId, functionDeclaration })).result.value,
    );
  }

  /** Where a pixel of the picture is in the tab. @param {number} x @param {number} y @returns {Promise<[number, number]>} */
  async place(x, y) {
    const [left, top, scale] = await this.page.$eval("canvas#picture", (canvas) => {
      const box = canvas.getBoundingClientRect();
      return [box.left, box.top, box.width / canvas.width];
    });
    return [left + (x + 0.5) * scale, top + (y + 0.5) * scale];
  }

  /** A pixel's red, green and blue. @param {number} x @param {number} y */
  pixel(x, y) {
    return this.page.$eval(
      "canvas#picture",
      (canvas, x, y) => [...(canvas.getContext("2d")?.getImageData(x, y, 1, 1).data.slice(0, 3) ?? [])],
      x,
      y,
    );
  }

  /** Moves the slider over every frame, and returns the CRC-32 of each as a byte a pixel: 1 for black, and else 0. */
  checksums() {
    return this.page.evaluate(async () => {
      const table = Int32Array.from({ length: 256 }, (_, n) => {
        for (let bit = 0; bit < 8; bit++) n = (n >>> 1) ^ (n & 1 ? 0xedb88320 : 0);
        return n;
      });
      const slider = /** @type {HTMLInputElement} */ (document.getElementById("slider"));
      const canvas = /** @type {HTMLCanvasElement} */ (document.getElementById("picture"));
      const sums = [];
      for (let frame = Number(slider.min); frame <= Number(slider.max); frame++) {
        slider.valueAsNumber = frame;
        slider.dispatchEvent(new Event("input", { bubbles: true }));
        await new Promise(requestAnimationFrame);
        const pixels = new Int32Array(canvas.getContext("2d")?.getImageData(0, 0, canvas.width, canvas.height).data.buffer ?? []);
        let sum = -1;
        for (let i = 0; i < pixels.length; i++) sum = table[(sum ^ (pixels[i] === 0xff << 24 ? 1 : 0)) & 255] ^ (sum >>> 8);
        sums.push((~sum >>> 0).toString(16).toUpperCase().padStart(8, "0"));
      }
      return sums;
    });
  }
}
