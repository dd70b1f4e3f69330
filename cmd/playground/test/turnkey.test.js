// Pages that --turnkey makes, opened from disk.

import assert from "node:assert/strict";
import { execFileSync } from "node:child_process";
import { mkdirSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { test } from "node:test";
import { listing, usersOf } from "./browser.js";

const newUser = usersOf("chromium");

test("the listing gives its 1,024 frames", { skip: listing.skip }, async (t) => {
  const tab = await (await newUser(t)).turnkey(listing.path, "-e", listing.solve);
  await tab.hurry();
  assert.deepEqual(await tab.checksums(), listing.checksums());
});

test("a page asks, listens, stops, and runs again", async (t) => {
  const user = await newUser(t);
  const lesson = `s" How many" 1 9 3 ask-number 2* .  cls 0 0 9 9 paint-rect  key .
    : click begin get-mouse 0= while 2drop 10 ms repeat ;  click swap . .  : spin begin again ;  .( !) spin`;
  const tab = await user.turnkey(user.write("lesson.nf", lesson));
  await tab.page.waitForSelector("#answer:focus");
  assert.equal(await tab.page.title(), "lesson.nf");
  await tab.page.keyboard.type("7\n");
  await tab.page.waitForSelector("#picture:focus");
  await tab.press("x");
  await tab.see("#printed", /14 120 /);
  await tab.page.mouse.click(...(await tab.place(30, 20)));
  await tab.see("#printed", /30 20 !/);
  await tab.page.click("#stop");
  await tab.see("#state", /Interrupted/);
  await tab.page.click("#again");
  await tab.see("#printed", /^How many[^!]*$/);
});

test("a page has the includes, data, arguments and flags that it was made with", async (t) => {
  const user = await newUser(t);
  for (const folder of ["src", "levels"]) mkdirSync(join(user.folder, folder));
  user.write("src/main.nf", 'need part  s" levels/1.bin" r/o open-file throw  pad 9 rot read-file throw .  pad c@ .');
  user.write("src/part.nf", "\ufeff.( </script><!-- é )\r\nnext-arg type space  port-size . .  unused 2200000 < .");
  user.write("levels/1.bin", Uint8Array.of(255, 0, 1));
  const flags = ["--carry", "levels", "--size", "64x48", "--memory", "2M", "--std", "--cell", "64"];
  const tab = await user.turnkey("src/main.nf", "-e", "[defined] Rect .  1 40 lshift .", ...flags, "--", "seven");
  await tab.see("#state", /Ended|Failed/);
  assert.equal(await tab.text("#printed, #fault"), "</script><!-- é seven 48 64 -1 3 255 0 1099511627776 \n");
});

test("a page's first source gives a cell its width", async (t) => {
  const user = await newUser(t);
  const [standard, neon] = ["a.fs", "a.nf"].map((name) => user.write(name, "1 cells .  -7 2 / ."));
  await (await user.turnkey(standard, neon)).see("#printed", /^8 -4 8 -3 /);
  await (await user.turnkey(neon, standard)).see("#printed", /^4 -3 4 -4 /);
});

test("a page finds the pictures and fonts that it carries, and draws the command's pixels", async (t) => {
  const user = await newUser(t);
  const images = String(execFileSync("go", ["list", "-m", "-f", "{{.Dir}}", "golang.org/x/image"])).trim();
  mkdirSync(join(user.folder, "src/art"), { recursive: true });
  user.write("src/art/face.ttf", readFileSync(join(images, "font/gofont/ttfs/Go-Smallcaps.ttf")));
  user.neonforth("-e", "0 0 20 20 paint-oval", "--size", "20x20", "--png", "src/art/ball.png");
  user.write(
    "src/main.nf",
    `" art/ball.png" load-png 30 30 draw-pic  " art/face.ttf" load-font tfont  40 tsize  " Hello" 60 90 draw-left`,
  );
  user.neonforth("src/main.nf", "--png", "wanted.png");
  const tab = await user.turnkey("src/main.nf", "--carry", "src/art");
  await tab.see("#state", /Ended|Failed/);
  assert.equal(await tab.text("#fault"), "");
  assert.deepEqual(await tab.pixel(40, 40), [0, 0, 0]);
  await tab.page.click("#save");
  assert.deepEqual(
    await tab.framesOf(await user.read("neonforth-1.png"), "png"),
    await tab.framesOf(await user.read("wanted.png"), "png"),
  );
});

test("a page runs an example, and shows an error with its line", async (t) => {
  const user = await newUser(t);
  await (await user.turnkey("--example", "hanoi-table")).see("#printed", /1,?048,?575/);
  await (await user.turnkey("-e", ": r r 1 ;  r")).see("#fault", /return stack overflow.*: r r 1 ;/);
});

test("a page that was cut short says so", async (t) => {
  const user = await newUser(t);
  await user.turnkey("-e", "1 .");
  const page = await user.read("page.html");
  for (const length of [page.length - 1000, page.indexOf('"steps":')]) {
    user.write("short.html", page.subarray(0, length));
    await (await user.openFile("short.html")).see("#notice", /cut short/);
  }
});
