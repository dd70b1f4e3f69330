// A frame's calls are those that drew its picture.

import assert from "node:assert/strict";
import { test } from "node:test";
import { inEachBrowser, laptop, listing, phone } from "../../internal/browsertest/browser.js";
import { bars, endless } from "./programs.js";
import { usersOf } from "./user.js";

/** @import { Viewer } from "../../internal/browsertest/viewer.js" */

/** The height in pixels of what stands on each of the example's pegs, beside its rod. @param {Viewer} tab */
function piles(tab) {
  return tab.page.$eval("canvas#picture", (canvas) =>
    [85, 255, 425].map((axis) => {
      const column = canvas.getContext("2d")?.getImageData(axis + 8, 60, 1, 213).data.buffer ?? [];
      return new Uint32Array(column).filter((pixel) => pixel !== 0xffffffff).length;
    }),
  );
}

inEachBrowser(usersOf, (newUser) => {
  test("a Hanoi frame's calls fit the move in its picture", async (t) => {
    const tab = await (await newUser(t)).record("--example", "hanoi");
    await tab.see("#counter", /of 1,024/);
    for (const move of [1, 2, 3, 12, 200, 256, 511, 512, 513, 768, 1023]) {
      await tab.seek(move);
      const before = await piles(tab);
      await tab.seek(move + 1);
      const growth = (await piles(tab)).map((height, peg) => Math.sign(Math.round((height - before[peg]) / 15)));
      const shifts = (await tab.text("#calls .call")).split("\n").filter((row) => row.startsWith("shift"));
      const [from, via, onto] = [-1, 0, 1].map((change) => growth.indexOf(change));
      const disc = Math.log2(move & -move) + 1;
      assert.equal(shifts.at(-1), `shift n=${disc} from=${from} via=${via} onto=${onto}`, `move ${move}`);
      assert.equal(shifts.length, 11 - disc);
    }
    await tab.seek(513);
    assert.match(await tab.text("#calls .call"), /^demo\nhanoi .*\nshift .*\ncarry from=left-peg\(Peg\) onto=right-peg\(Peg\)\n/);
  });

  test("so do the listing's", { skip: listing.skip }, async (t) => {
    const tab = await (await newUser(t)).record(listing.path, "-e", listing.solve);
    await tab.see("#counter", /of 1,024/);
    await tab.seek(513);
    await tab.see("#calls .call", /^-e\nhanoi n=10 start=0 inter=1 finish=2\ndisk move: self=disk dest=tower\n/);
  });

  test("each picture names the word that drew it, also on a full screen", async (t) => {
    const shapes = ": box cls 0 0 9 9 paint-rect ;  : ball cls 20 0 29 9 paint-oval ;  : bar cls 40 0 49 9 paint-rect ;";
    const tab = await (await newUser(t)).record("-e", `${shapes}  box ball bar`);
    await tab.see("#state", /Ended/);
    await tab.press("f");
    await tab.page.waitForSelector(".player:fullscreen");
    await tab.see("#calls", /^$/);
    await tab.page.click("#details");
    for (const [i, word] of ["box", "ball", "bar"].entries()) {
      await tab.seek(i + 1);
      await tab.seeInk(20 * i + 5, 5);
      await tab.seeInSight("#calls li:last-child b", word);
    }
  });

  test("the graph of Hanoi's depth rises and falls", async (t) => {
    const user = await newUser(t);
    user.neonforth("--html", "run.html", "--example", "hanoi");
    for (const size of [laptop, phone]) {
      const tab = await user.open(user.addressOf("run.html"), size);
      await tab.see("#counter", /of 1,024/);
      const { inked, lowest } = await tab.page.$eval("canvas#profile", (canvas) => {
        const { width, height } = canvas;
        const pixels = new Uint32Array(canvas.getContext("2d")?.getImageData(0, 0, width, height).data.buffer ?? []);
        const lowestNear = (/** @type {number} */ part) =>
          pixels.findLastIndex((pixel, i) => pixel !== 0 && Math.abs((i % width) - part * width) < 4) / pixels.length;
        return { inked: pixels.filter(Boolean).length / pixels.length, lowest: [1 / 2, 1 / 4, 1 / 8].map(lowestNear) };
      });
      assert.ok(inked < 0.35, `${inked} of the graph is filled`);
      assert.ok(lowest[0] > lowest[1] && lowest[1] > lowest[2] && lowest[2] > 0.5, `the big discs' moves fall to ${lowest}`);
      await tab.page.close();
    }
  });

  test("a picture that is saved in a live run is the frame in its name", async (t) => {
    const user = await newUser(t);
    const { tab } = await user.watch("-e", endless);
    await tab.see("#counter", /Frame [\d,]{2}/);
    // The page is kept from drawing until a newer frame has come, as happens by chance between two refreshes.
    const shown = await tab.page.evaluate(async () => {
      window.requestAnimationFrame = () => 0;
      const parse = JSON.parse;
      await new Promise((resolve) => {
        let updates = 0;
        JSON.parse = (text) => {
          if (text.includes('"frames"') && ++updates === 5) setTimeout(resolve);
          return parse(text);
        };
      });
      return document.querySelector("input[type=range]")?.ariaValueText?.replace(/\D/g, "");
    });
    await tab.press("s");
    const [picture] = await tab.framesOf(await user.read(`neonforth-${shown}.png`), "png");
    await tab.seeInk(Number(shown) % 500, 5);
    assert.ok(picture === (await tab.page.$eval("canvas#picture", (canvas) => canvas.toDataURL())), "it is another frame");
  });

  test("the arrows still step after a click in Calls", async (t) => {
    const user = await newUser(t);
    const tab = await user.record(user.write("bars.nf", bars), "-e", "3 bars");
    await tab.see("#state", /Ended/);
    await tab.page.click("#calls li");
    await tab.press("ArrowLeft");
    await tab.see("#counter", /Frame 2 of/);
  });
});
