// The playground and a turnkey page in Firefox.

import assert from "node:assert/strict";
import { test } from "node:test";
import { listing, usersOf } from "./browser.js";

const newUser = usersOf("firefox");

test("the playground draws, stops, marks an error, and keeps and shares its text", async (t) => {
  const tab = await (await newUser(t)).open();
  await tab.settle();
  await tab.see("#counter", /255 of 255/);
  assert.deepEqual(await tab.pixel(257, 300), [0, 0, 0]);

  await tab.start(": go key . begin again ;  go");
  await tab.see("#state", /Waiting/);
  await tab.page.waitForSelector("#player :focus");
  await tab.press("a");
  await tab.see("#printed", /97/);
  await tab.page.click("#stop");
  await tab.see("#state", /Interrupted/);
  await tab.enter("see go", /begin/);

  const runaway = "defer d  : r ['] d catch throw ;  ' r is d  r";
  await tab.run(runaway);
  await tab.see(".mark-message", /overflow|nest/);
  await tab.reload();
  assert.equal(await tab.program(), runaway);
  await tab.choose("share");
  await tab.page.waitForSelector("#sharer[open]");
  const other = await (await newUser(t)).open(await tab.page.$eval("input#address", (field) => field.value));
  await other.see("#editor", /catch throw/);
});

test("a turnkey page runs from disk", async (t) => {
  const tab = await (await newUser(t)).turnkey("--example", "hanoi-moves");
  await tab.page.waitForSelector("#answer:focus");
  await tab.page.keyboard.type("2\n");
  await tab.see("#printed", /Finishing pole/);
});

test("the listing gives its 1,024 frames", { skip: listing.skip }, async (t) => {
  const tab = await (await newUser(t)).turnkey(listing.path, "-e", listing.solve);
  await tab.hurry();
  assert.deepEqual(await tab.checksums(), listing.checksums());
});
