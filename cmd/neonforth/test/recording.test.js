// The page that --html writes. The harness fails any test whose page asks for another file.

import assert from "node:assert/strict";
import { test } from "node:test";
import { listing } from "../../internal/browsertest/browser.js";
import { bars } from "./programs.js";
import { usersOf } from "./user.js";

const newUser = usersOf("chromium");

test("the listing's 1,024 frames take under 600 KB", { skip: listing.skip }, async (t) => {
  const user = await newUser(t);
  const tab = await user.record(listing.path, "-e", listing.solve);
  const { length } = await user.read("run.html");
  t.diagnostic(`the page has ${length} bytes`);
  assert.ok(length < 600_000);
  assert.deepEqual(await tab.checksums(), listing.checksums());
});

test("a recording plays by itself, in the program's own time", async (t) => {
  const user = await newUser(t);
  const tab = await user.record(user.write("bars.nf", bars), "-e", "2 bars  3600000 -> pace  3 5 bar");
  await tab.see("#counter", /Frame 3 of 5/);
  assert.equal(await tab.text("#state"), "Playing");
  assert.match(await tab.text("#printed"), /bar 3\s*$/);
  await tab.press("End");
  await tab.see("#state", /Ended/);
});

test("a program's name, source, output and error stay text, and its folder stays private", async (t) => {
  const user = await newUser(t);
  const markup = "</script></title><img src=x><b id=injected>";
  const name = user.write("<i id=injected>&amp;.nf", `: go  ." ${markup}" 0 0 9 9 paint-rect  1 ms  1 abort" ${markup}" ;  go`);
  assert.throws(() => user.neonforth("--html", "run.html", name), { status: 1 });
  const tab = await user.open(user.addressOf("run.html"));
  await tab.see("#state", /Failed/);
  assert.equal(await tab.page.title(), "<i id=injected>&amp;.nf");
  for (const pane of ["#printed", "#fault strong", "#calls"]) assert.ok((await tab.text(pane)).includes(markup), pane);
  assert.equal(await tab.page.$("#injected, img"), null);
  assert.ok(!(await tab.page.content()).includes(user.folder));
});

test("a program that only prints fills the page, with its colours and cursor moves", async (t) => {
  const tab = await (await newUser(t)).record("-e", `.( gone) page  3 1 at-xy .( b)  0 0 at-xy  s\\" \\e[31ma" type`);
  await tab.see("#printed", /^a\n {3}b\n$/);
  assert.equal(await tab.text("#printed .ink1"), "a");
  assert.ok((await tab.box("#output")).width > 1300);
});

test("a file that was cut short says so", async (t) => {
  const user = await newUser(t);
  user.neonforth("--html", "run.html", "--example", "turtle");
  user.write("cut.html", (await user.read("run.html")).subarray(0, -2000));
  await (await user.open(user.addressOf("cut.html"))).see("#state", /damaged/);
});
