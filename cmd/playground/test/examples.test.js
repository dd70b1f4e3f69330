// The command's examples, in the playground and as turnkey pages.

import assert from "node:assert/strict";
import { test } from "node:test";
import { usersOf } from "./browser.js";

/** @import { Tab } from "./tab.js" */

const newUser = usersOf("chromium");

/** @param {Tab} tab @param {string} name */
async function choose(tab, name) {
  await tab.choose("examples");
  await tab.page.click(`#choices ::-p-text(${name}.nf)`);
  await tab.see("#title", new RegExp(`^${name}.nf`));
}

/** Waits until the hull of the game's ship is between two columns. @param {Tab} tab @param {number} from @param {number} to */
function seeShip(tab, from, to) {
  const found = (/** @type {number} */ from, /** @type {number} */ to) => {
    const row = document
      .querySelector("canvas")
      ?.getContext("2d")
      ?.getImageData(from, 658, to - from, 1);
    return new Uint32Array(row?.data.buffer ?? []).includes(0xfffff1e8);
  };
  return tab.page.waitForFunction(found, {}, from, to);
}

test("each has a picture if it draws, and starts when it is chosen", async (t) => {
  const user = await newUser(t);
  const tab = await user.open();
  await tab.choose("examples");
  await tab.page.waitForFunction(() => [...document.images].filter((image) => image.naturalWidth >= 512).length >= 9);
  await tab.press("Escape");
  for (const name of user.neonforth("--examples").match(/^\S+/gm) ?? assert.fail()) {
    await choose(tab, name);
    await tab.see("#counter, #printed", /^Frame|^(?!No frame).*\S/m);
    assert.equal(await tab.text("#fault"), "", name);
  }
});

for (const where of ["in the playground", "as a page"]) {
  /** @param {Awaited<ReturnType<typeof newUser>>} user @param {string} name */
  const start = async (user, name) => {
    if (where === "as a page") return user.turnkey("--example", name);
    const tab = await user.open();
    await choose(tab, name);
    return tab;
  };

  test(`the game is steered by a held key, and plays its tune, ${where}`, async (t) => {
    const tab = await start(await newUser(t), "invaders");
    await tab.listen();
    await tab.see("#counter", /Frame/);
    await tab.page.waitForSelector("#picture:focus");
    await tab.page.keyboard.down("ArrowLeft");
    await seeShip(tab, 40, 60);
    await tab.page.keyboard.up("ArrowLeft");
    await tab.hear(523, 659, 784, 1047);
    const memory = await tab.workerMemory(async () => {
      await tab.page.keyboard.down("ArrowRight");
      await seeShip(tab, 1220, 1240);
    });
    await tab.page.keyboard.up("ArrowRight");
    assert.ok(memory < 256, `the worker has ${memory} MiB`);
    await tab.press("q");
    await tab.see("#state", /prompt|Ended/);
  });

  test(`the sorting lesson ends in the command's picture, ${where}`, async (t) => {
    const user = await newUser(t);
    user.neonforth("--example", "quicksort", "--png", "wanted.png");
    const tab = await start(user, "quicksort");
    await tab.hurry();
    const [last] = /\d+$/.exec(await tab.text("#counter")) ?? assert.fail();
    await tab.page.click("#save");
    const [got] = await tab.framesOf(await user.read(`neonforth-${last}.png`), "png");
    assert.ok(got === (await tab.framesOf(await user.read("wanted.png"), "png"))[0], "the pictures differ");
  });
}
