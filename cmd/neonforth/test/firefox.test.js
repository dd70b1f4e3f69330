// The window and a recording in Firefox.

import assert from "node:assert/strict";
import { test } from "node:test";
import { listing } from "../../internal/browsertest/browser.js";
import { usersOf } from "./user.js";

const newUser = usersOf("firefox");

test("the window takes a line, a key and a click, and shows an error", async (t) => {
  const program =
    ": go  pad 9 accept .  0 0 9 9 paint-rect  ekey k-f2 = .  begin get-mouse 0= while 2drop 9 ms repeat . .  1 0 / ;  go";
  const { tab } = await (await newUser(t)).watch("-e", program);
  await tab.page.waitForSelector("#answer:focus");
  await tab.page.keyboard.type("abc\n");
  await tab.page.waitForSelector("#picture:focus");
  await tab.press("F2");
  await tab.see("#printed", /3 -1/);
  await tab.drag([300, 17]);
  await tab.see("#printed", /17 300/);
  await tab.see("#fault", /division by zero/);
});

test("the window gives the listing's 1,024 frames", { skip: listing.skip }, async (t) => {
  const { tab } = await (await newUser(t)).watch(listing.path, "-e", listing.solve);
  await tab.see("#counter", /Frame [\d,]{2}/);
  await tab.press("q");
  await tab.see("#counter", /1,024 of 1,024/);
  assert.deepEqual(await tab.checksums(), listing.checksums());
});

test("a recording plays from disk, and gives them too", { skip: listing.skip }, async (t) => {
  const tab = await (await newUser(t)).record(listing.path, "-e", listing.solve);
  await tab.see("#counter", /Frame \d\d+ of 1,024/);
  assert.equal(await tab.text("#state"), "Playing");
  assert.deepEqual(await tab.checksums(), listing.checksums());
});
