// The three applications, put through the same tests wherever they run. Places are pixels of the desktop.

import assert from "node:assert/strict";
import { test } from "node:test";
import { desktop, phone } from "./browser.js";

/** @import { TestContext } from "node:test" */
/** @import { Viewport } from "puppeteer-core" */
/** @import { Viewer } from "./viewer.js" */
/** @typedef {[x: number, y: number]} Pixel */
/** @typedef {(...pixels: Pixel[]) => Promise<void>} Hand */

/** @param {Viewer} tab @returns {Hand} */
const fingerOn =
  (tab) =>
  async (first, ...rest) => {
    const touch = await tab.page.touchscreen.touchStart(...(await tab.place(...first)));
    for (const pixel of rest) await touch.move(...(await tab.place(...pixel)));
    await touch.end();
  };

/** The pixels of a rectangle, as a # for black and a dot for white.
 * @param {Viewer} tab @param {[x: number, y: number, width: number, height: number]} box */
export function patch(tab, ...box) {
  return tab.page.$eval(
    "canvas#picture",
    (canvas, box) => {
      const pixels = new Uint32Array(canvas.getContext("2d")?.getImageData(...box).data.buffer ?? []);
      return Array.from(pixels, (pixel) => (pixel === 0xffffffff ? "." : "#")).join("");
    },
    box,
  );
}

/** Waits until the note pad's first line has ink in just the places where a text has letters.
 * @param {Viewer} tab @param {string} text */
export function seeTyped(tab, text) {
  return tab.eventually(async () => {
    let found = "";
    for (let i = 0; i < text.length + 2; i++) found += (await patch(tab, 35 + 7 * i, 58, 4, 15)).includes("#") ? "x" : " ";
    assert.equal(found.trimEnd(), text.replace(/\S/g, "x"));
  });
}

/** Waits for the width of the disc at the bottom of one of the game's pegs. @param {Viewer} tab @param {number} peg @param {number} disc */
function seeDisc(tab, peg, disc) {
  return tab.eventually(async () => {
    const row = await patch(tab, 36 + 150 * peg, 220, 140, 1);
    assert.equal(row.lastIndexOf("#") - row.indexOf("#") + 1, disc ? 12 * disc + 16 : 5);
  });
}

/** Declares the tests.
 * @param {(t: TestContext, example: string, viewport: Viewport) => Promise<Viewer>} open
 * @param {("mouse" | "finger")[]} hands */
export function testApplications(open, hands = ["mouse", "finger"]) {
  /** @param {TestContext} t @param {string} example */
  async function start(t, example, viewport = desktop) {
    const tab = await open(t, example, viewport);
    await tab.page.waitForSelector(".player.desktop #picture:focus");
    await tab.seeInk(256, 19);
    return tab;
  }

  for (const kind of hands) {
    /** @param {string} example @param {(tab: Viewer, hand: Hand) => Promise<void>} use */
    const byHand = (example, use) =>
      test(`${example} by ${kind}`, async (t) => {
        const tab = await start(t, example, kind === "mouse" ? desktop : phone);
        await use(tab, kind === "mouse" ? (...pixels) => tab.drag(...pixels) : fingerOn(tab));
      });

    byHand("macdraw", async (tab, hand) => {
      await hand([35, 197]); // black
      await hand([25, 130]); // the rectangle
      await hand([270, 56], [290, 70], [330, 110]);
      await tab.seeInk(300, 80);
      await hand([300, 80], [330, 130], [400, 180]);
      await tab.seeInk(400, 180);
      await tab.seeInk(300, 80, false);
      await hand([78, 10]); // Edit stays down
      await hand([90, 28]); // Undo
      await tab.seeInk(300, 80);
      await hand([120, 36], [140, 50], [160, 66]); // the title bar
      await tab.seeInk(340, 110);
      await tab.seeInk(300, 80, false);
    });

    byHand("hanoi-game", async (tab, hand) => {
      await hand([106, 170], [200, 100], [256, 150]);
      await seeDisc(tab, 1, 1);
      await hand([106, 150]);
      await hand([406, 150]);
      await seeDisc(tab, 2, 2);
      await hand([129, 292]); // one disc fewer
      await seeDisc(tab, 0, 4);
      await hand([375, 292], [420, 292], [470, 292]); // full speed
      await hand([30, 10], [40, 40], [40, 76]); // Solve
      await seeDisc(tab, 2, 4);
      await seeDisc(tab, 0, 0);
    });

    byHand("notepad", async (tab, hand) => {
      if (kind === "finger") await tab.page.tap("#answer");
      await (kind === "finger" ? tab.page.keyboard.sendCharacter("één two") : tab.page.keyboard.type("one two"));
      await seeTyped(tab, "one two");
      await hand([33, 66], [45, 66], [62, 66]);
      await hand([78, 10]);
      await hand([90, 60]); // Cut
      await seeTyped(tab, "two");
      await hand([200, 66]);
      await hand([78, 10], [90, 40], [90, 92]); // Paste
      await seeTyped(tab, "twoone");
      await hand([43, 46]); // the close box, which asks first
      await tab.seeInk(52, 130);
    });
  }

  test("macdraw by keys, with a file", async (t) => {
    const tab = await start(t, "macdraw");
    await tab.page.keyboard.type("r1");
    await tab.seeInk(86, 130);
    await tab.press("ArrowRight");
    await tab.press("ArrowRight");
    await tab.seeInk(86, 130, false);
    await tab.press("Control", "z");
    await tab.press("Control", "z");
    await tab.press("Control", "s");
    await tab.page.keyboard.type("box\n");
    await tab.press("Control", "a");
    await tab.press("Delete");
    await tab.seeInk(150, 120, false);
    await tab.press("Control", "o");
    await tab.page.keyboard.type("box\n");
    await tab.eventually(async () => assert.equal(await patch(tab, 101, 130, 82, 1), `.${"#".repeat(80)}.`));
  });

  test("hanoi-game by keys", async (t) => {
    const tab = await start(t, "hanoi-game");
    await tab.page.keyboard.type("1312");
    await seeDisc(tab, 1, 2);
    await tab.press("ArrowDown");
    await tab.press("F10");
    for (const _ of ["Start Again", "Step", "Solve"]) await tab.press("ArrowDown");
    await tab.press("Enter");
    await seeDisc(tab, 2, 4);
  });

  test("notepad by keys, with the browser's clipboard", async (t) => {
    const tab = await start(t, "notepad");
    await tab.page.keyboard.type("q f sx");
    await tab.press("Backspace");
    await seeTyped(tab, "q f s");
    const mayLeave = () => tab.page.evaluate(() => dispatchEvent(new Event("beforeunload", { cancelable: true })));
    await tab.eventually(async () => assert.equal(await mayLeave(), false));
    const again = await tab.page.$("#run, #again"); // the command's window has neither
    if (again) {
      const asked = new Promise((resolve) => tab.page.once("dialog", (question) => resolve(question.dismiss())));
      await Promise.all([asked, again.evaluate((button) => button.dispatchEvent(new MouseEvent("click")))]);
      await seeTyped(tab, "q f s");
    }
    await tab.press("Shift", "Home");
    await tab.press("Control", "x");
    await seeTyped(tab, "");
    const outside = await tab.page.evaluateHandle(() => document.body.appendChild(document.createElement("textarea")));
    await outside.focus();
    await tab.eventually(async () => {
      await tab.press("Control", "a");
      await tab.press("Control", "v");
      assert.equal(await outside.evaluate((area) => area.value), "q f s");
    });
    await tab.page.keyboard.type(" öß");
    await tab.press("Control", "a");
    await tab.press("Control", "c");
    await outside.evaluate((area) => area.remove());
    await tab.page.focus("#picture");
    await tab.press("Control", "v");
    await seeTyped(tab, "q f s öß");
    await tab.press("Shift", "Escape");
    await tab.page.waitForSelector("#pause:focus");
  });
}
