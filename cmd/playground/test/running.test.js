// Running programs in the playground.

import assert from "node:assert/strict";
import { test } from "node:test";
import { listing, usersOf } from "./browser.js";
import { prompt } from "./tab.js";

const newUser = usersOf("chromium");

test("a first visit draws a tree, whose calls follow the slider", async (t) => {
  const tab = await (await newUser(t)).open();
  await tab.settle();
  await tab.see("#counter", /255 of 255/);
  assert.deepEqual(await tab.pixel(257, 300), [0, 0, 0]);
  await tab.see("#depth", /9/);
  await tab.page.click("#first");
  await tab.see("#depth", /2/);
  assert.equal(await tab.text("#calls li:last-child .call"), "tree len=92 level=8");
});

test("the listing gives its 1,024 frames", { skip: listing.skip }, async (t) => {
  const tab = await (await newUser(t)).open();
  await tab.pick(listing.path);
  await tab.page.waitForFunction(() => document.title.startsWith("listing.nf"));
  await tab.page.click("#run");
  await tab.see("#title", /listing/);
  await tab.settle();
  await tab.paste(listing.solve, prompt);
  await tab.press("Enter");
  await tab.hurry();
  assert.deepEqual(await tab.checksums(), listing.checksums());
});

test("Stop ends any loop or wait, and the definitions stay", async (t) => {
  const tab = await (await newUser(t)).open();
  for (const [n, loop] of [
    "begin again",
    "begin ['] spin catch drop again",
    "begin 1 . again",
    "begin cls 0 0 9 9 paint-oval again",
    "begin here 8000000 erase again",
    "begin key? until",
    "key",
    "1000000 ms",
  ].entries()) {
    await tab.start(`: spin begin again ;  : go ${loop} ;  ${n} constant kept  .( begun) cr go`);
    await tab.see("#printed", /begun|1 1/);
    await (n % 2 ? tab.page.click("#stop") : tab.press("Control", "."));
    await tab.see("#state", /Interrupted/);
    await tab.settle();
    await tab.enter("kept .", new RegExp(`${n} \nok`));
  }
});

test("a runaway program gets the usual error, within a phone's memory", async (t) => {
  const tab = await (await newUser(t)).open();
  for (const [program, error] of /** @type {[string, RegExp][]} */ ([
    [": r r 1+ ;  0 r", /return stack overflow/],
    [": r begin 1 again ;  r", /stack overflow/],
    ["defer d  : r ['] d catch throw ;  ' r is d  r", /overflow|nest/],
    [': r s" r" evaluate ;  r', /overflow|nest/],
    [":class A <super Object  :m go: go: [ self ] 1 ;m ;class  A b  go: b", /return stack overflow/],
    ["2000000000 allot", /memory|dictionary/],
    [": r begin 100000 allocate throw 100000 1 fill again ;  r", /allocate|memory/],
    [': r begin s" : x 1 2 + ;" evaluate again ;  r', /memory|dictionary/],
  ])) {
    await tab.run(program);
    await tab.see("#fault strong", error);
    await tab.enter("6 7 * .", /42/);
  }
  const memory = await tab.workerMemory(() => tab.enter("5 5 * .", /25/));
  assert.ok(memory < 256, `the worker has ${memory} MiB`);
});

test("a program gets the mouse, keys and a line, and makes a sound", async (t) => {
  const tab = await (await newUser(t)).open();
  await tab.listen();
  await tab.start(`: click begin get-mouse 0= while 2drop 10 ms repeat ;
    cls 0 0 9 9 paint-rect  .( keys? ) key . key .  .( name? ) pad 20 accept pad swap type .( !)
    .( click? ) click swap . .  440 100 tone`);
  await tab.page.waitForSelector("#picture:focus");
  await tab.page.keyboard.type("a ");
  await tab.see("#printed", /97 32 name/);
  await tab.page.waitForSelector("#answer:focus");
  await tab.page.keyboard.type("Zoë\n");
  await tab.see("#printed", /Zoë!click/);
  await tab.page.mouse.click(...(await tab.place(300, 200)));
  await tab.see("#printed", /300 200/);
  await tab.hear(440);
  await tab.page.waitForSelector("#editor .cm-focused");
});

test("the prompt works on what the program left", async (t) => {
  const tab = await (await newUser(t)).open();
  await tab.run(": sq ( n -- n*n )  dup * ;  5");
  await tab.enter("sq", /> sq\nok <1> 25\n$/);
  await tab.press("ArrowUp");
  await tab.press("Enter");
  await tab.see("#printed", /ok <1> 625\n$/);
  await tab.settle();
  await tab.enter(": cube\ndup sq * ;\n3 cube .", /\| dup sq \* ;\n.*\n.*\n27 /);
  await tab.enter("cbe", /did you mean.*cube/);
  await tab.enter("trace 2 cube", /\| sq \( 2 2 -- 2 4 \)|\| sq \( 2 -- 4 \)/);
  await tab.enter(".( <img src=x>)", /\n<img src=x>/);
  await tab.enter("bye", /> bye\n/);
  await tab.enter("2 sq .", /\n4 /);
  await tab.paste("debug 2 sq", prompt);
  await tab.press("Enter");
  await tab.page.waitForSelector("#answer:focus");
  await tab.page.keyboard.type("c\n");
  await tab.settle();
  await tab.see("#printed", /ok <\d> .*4\n$/);
});

test("a program reads the user's other files, and its name chooses the dialect", async (t) => {
  const tab = await (await newUser(t)).open();
  await tab.run(": twice 2* ;", "part.nf");
  assert.equal(await tab.run('need part  4 twice .  s" part.nf" r/o open-file throw file-size throw d.'), "8 12");
  assert.equal(await tab.run(": dup dup dup ;  1 dup depth .", "standard.fs"), "3");
  assert.equal(await tab.run("1 cells .  -7 2 / .", "wide.fs"), "8 -4");
  assert.equal(await tab.run("include wide.fs  -7 2 / ."), "4 -4 -3");
  await tab.reload();
  await tab.enter("include wide.fs", /8 -4 \nok\n$/);
});
