// A tab that shows the player, wherever it is fed from.

import assert from "node:assert/strict";
import { setTimeout as sleep } from "node:timers/promises";
/** @import { KeyInput, Page } from "puppeteer-core" */

export class Viewer {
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

  /** Presses the last key while the others are held. @param {KeyInput[]} keys */
  async press(...keys) {
    for (const key of keys) await this.page.keyboard.down(key);
    for (const key of keys.toReversed()) await this.page.keyboard.up(key);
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
