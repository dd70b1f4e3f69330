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

  /** Tries a check until it passes. It is not tried once more, since a page that plays has moved on by then.
   * @param {() => Promise<void>} check */
  async eventually(check) {
    for (const deadline = Date.now() + this.page.getDefaultTimeout(); ; await sleep(50)) {
      try {
        return await check();
      } catch (error) {
        if (!(error instanceof assert.AssertionError) || Date.now() > deadline) throw error;
      }
    }
  }

  /** Waits for some text. @param {string} selector @param {RegExp} wanted */
  see(selector, wanted) {
    return this.eventually(async () => assert.match(await this.text(selector), wanted));
  }

  /** Waits until an element has some text, and all of it can be seen: it is in the window, and nothing clips or covers it.
   * @param {string} selector @param {string} text */
  seeInSight(selector, text) {
    const look = (/** @type {Element[]} */ all) =>
      all.map((element) => {
        const { left, top, bottom } = element.getBoundingClientRect();
        const seen = [top + 3, bottom - 3].every((y) => element.contains(document.elementFromPoint(left + 3, y)));
        return seen ? element.textContent : `out of sight at ${left}, ${top}`;
      });
    return this.eventually(async () => {
      const found = (await this.page.$$eval(selector, look)).join();
      assert.ok(!found.startsWith("out of sight") && found.includes(text), `want ${text} in ${selector}, got ${found}`);
    });
  }

  /** Waits until the page has drawn what it knows now. */
  async refreshed() {
    await this.page.evaluate(() => new Promise((resolve) => requestAnimationFrame(() => requestAnimationFrame(resolve))));
  }

  /** Presses a key of a keyboard that the browser cannot be told to have. @param {KeyboardEventInit} key */
  async pressAs(key) {
    await this.page.evaluate((key) => {
      document.activeElement?.dispatchEvent(new KeyboardEvent("keydown", { ...key, bubbles: true, cancelable: true }));
    }, key);
  }

  /** Presses the last key while the others are held. @param {KeyInput[]} keys */
  async press(...keys) {
    for (const key of keys) await this.page.keyboard.down(key);
    for (const key of keys.toReversed()) await this.page.keyboard.up(key);
  }

  /** Moves the slider to a frame, and waits for the page to show it. @param {number} frame */
  async seek(frame) {
    await this.page.$eval(
      "input#slider",
      (slider, frame) => {
        slider.valueAsNumber = frame;
        slider.dispatchEvent(new Event("input", { bubbles: true }));
      },
      frame,
    );
    await this.see("#counter", new RegExp(`^Frame ${frame.toLocaleString("en")}( |$)`));
  }

  /** The number of the frame that is shown. */
  frame() {
    return this.page.$eval("input#slider", (slider) => slider.valueAsNumber);
  }

  /** Where an element is in the tab. @param {string} selector */
  box(selector) {
    return this.page.$eval(selector, (element) => {
      const { left, top, right, bottom, width, height } = element.getBoundingClientRect();
      return { left, top, right, bottom, width, height };
    });
  }

  /** Presses the mouse at the first pixel, and lets go at the last. @param {[number, number][]} pixels */
  async drag(...pixels) {
    for (const [i, pixel] of pixels.entries()) {
      await this.page.mouse.move(...(await this.place(...pixel)));
      if (i === 0) await this.page.mouse.down();
    }
    await this.page.mouse.up();
  }

  /** Waits for a pixel to be white, or not to be. @param {number} x @param {number} y @param {boolean} inked */
  seeInk(x, y, inked = true) {
    const hasInk = async () => (await this.pixel(x, y)).some((part) => part < 255);
    return this.eventually(async () => assert.equal(await hasInk(), inked, `the ink at ${x}, ${y}`));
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

  /** Begins to note the pitch of each tone that starts. */
  listen() {
    return this.page.evaluate(() => {
      document.body.dataset.heard = " ";
      OscillatorNode.prototype.start = new Proxy(OscillatorNode.prototype.start, {
        apply(start, node, args) {
          document.body.dataset.heard += `${Math.round(node.frequency.value)} `;
          Reflect.apply(start, node, args);
        },
      });
    });
  }

  /** Waits until these tones have followed one another. @param {number[]} hertz */
  hear(...hertz) {
    return this.page.waitForSelector(`[data-heard*=" ${hertz.join(" ")} "]`);
  }

  /** Each frame of a picture file, as the browser draws it. @param {Uint8Array} file @param {string} format */
  framesOf(file, format) {
    return this.page.evaluate(
      async (bytes, type) => {
        const decoder = new ImageDecoder({ data: new Uint8Array(bytes), type });
        await Promise.all([decoder.tracks.ready, decoder.completed]);
        const pictures = [];
        for (let frameIndex = 0; frameIndex < (decoder.tracks.selectedTrack?.frameCount ?? 0); frameIndex++) {
          const { image } = await decoder.decode({ frameIndex });
          const canvas = Object.assign(document.createElement("canvas"), { width: image.codedWidth, height: image.codedHeight });
          canvas.getContext("2d")?.drawImage(image, 0, 0);
          pictures.push(canvas.toDataURL());
        }
        return pictures;
      },
      [...file],
      `image/${format}`,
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
      // The page's refreshes are called from here, as a screen's would take 17 seconds for 1,024 frames.
      const refresh = requestAnimationFrame;
      /** @type {FrameRequestCallback[]} */
      const due = [];
      window.requestAnimationFrame = (draw) => due.push(draw);
      await new Promise(refresh);
      for (let frame = Number(slider.min); frame <= Number(slider.max); frame++) {
        slider.valueAsNumber = frame;
        slider.dispatchEvent(new Event("input", { bubbles: true }));
        for (const draw of due.splice(0)) draw(performance.now());
        const pixels = new Int32Array(canvas.getContext("2d")?.getImageData(0, 0, canvas.width, canvas.height).data.buffer ?? []);
        let sum = -1;
        for (let i = 0; i < pixels.length; i++) sum = table[(sum ^ (pixels[i] === 0xff << 24 ? 1 : 0)) & 255] ^ (sum >>> 8);
        sums.push((~sum >>> 0).toString(16).toUpperCase().padStart(8, "0"));
      }
      window.requestAnimationFrame = refresh;
      return sums;
    });
  }
}
