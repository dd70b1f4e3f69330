// The window as a player: its controls, its panes and its looks.

import assert from "node:assert/strict";
import { test } from "node:test";
import { desktop, inEachBrowser, listing, phone, tablet } from "../../internal/browsertest/browser.js";
import { bars, endless } from "./programs.js";
import { usersOf } from "./user.js";

const newUser = usersOf("chromium");

test("the listing's 1,024 frames are all there after Finish quickly and a reload", { skip: listing.skip }, async (t) => {
  const { tab } = await (await newUser(t)).watch(listing.path, "-e", listing.solve);
  await tab.see("#counter", /Frame/);
  assert.equal(await tab.text("#title"), "listing.nf");
  await tab.page.click("#hurry");
  await tab.see("#state", /Ended/);
  await tab.page.reload();
  await tab.see("#counter", /1,024 of 1,024/);
  assert.deepEqual(await tab.checksums(), listing.checksums());
});

test("a run plays, steps, seeks and loops by keys alone, and the calls and output follow", async (t) => {
  const user = await newUser(t);
  const { tab } = await user.watch(user.write("bars.nf", bars), "-e", "30 bars");
  await tab.see("#state", /Ended/);
  await tab.press("Home");
  await tab.see("#counter", /Frame 1 of 30/);
  await tab.page.$eval("#picture", (picture) => {
    // Both come before the page's next refresh.
    picture.dispatchEvent(new KeyboardEvent("keydown", { key: "ArrowRight", shiftKey: true, bubbles: true }));
    picture.dispatchEvent(new KeyboardEvent("keydown", { key: "ArrowLeft", bubbles: true }));
  });
  await tab.see("#counter", /Frame 10 of 30/);
  await tab.seeInk(10, 5);
  await tab.seeInk(11, 5, false);
  assert.match(await tab.text("#printed"), /bar 10\s*$/);
  assert.equal(await tab.text("#depth"), "12 deep");
  assert.deepEqual((await tab.text("#calls mark")).split("\n"), ["bars", ...Array(10).fill("bar"), "paint-rect"]);
  assert.match(await tab.text("#calls li:last-child"), /^bar n=10 last=30.*paint-rect.*pace ms/);
  assert.equal(await tab.text("#calls li:last-child .line"), "3");

  await tab.press(" ");
  await tab.see("#state", /Ended/);
  assert.match(await tab.text("#printed"), /bar 30\s*$/);
  await tab.press("ArrowLeft");
  await tab.see("#counter", /Frame 29 of/);
  await tab.press("l");
  await tab.press(" ");
  // Only a loop leads from there to an earlier frame. That may last one refresh, so the page itself looks out for it.
  await tab.page.waitForFunction((slider) => slider && slider.valueAsNumber < 29, {}, await tab.page.$("input#slider"));
  await tab.press(" ");
  await tab.see("#state", /Paused|Ended/);

  await tab.press("End");
  await tab.see("#counter", /Frame 30 of/);
  await tab.press("s");
  assert.equal((await user.read("neonforth-30.png")).readUInt32BE(16), 512);
});

test("Tab reaches every control, which shows that it has the focus and works", async (t) => {
  const { tab } = await (await newUser(t)).watch("-e", `.( hello) ${endless}`);
  await tab.see("#counter", /Frame [\d,]{2}/);
  const reached = [];
  while (reached.at(-1) !== "full" && reached.length < 20) {
    await tab.press("Tab");
    const [id, outline] = await tab.page.$eval(":focus", (control) => [control.id, getComputedStyle(control).outlineStyle]);
    assert.equal(outline, "solid", id);
    reached.push(id);
    if (id !== "pause") continue;
    await tab.press("Enter");
    await tab.see("#state", /Paused/);
  }
  assert.equal(reached.join(" "), "calls output slider first back pause step last hurry speed loop save details full");
});

test("the picture fills its room and stays sharp, and nothing is out of reach, at any size", async (t) => {
  const user = await newUser(t);
  const { address } = await user.start("--example", "patterns");
  for (const [viewport, leastWidth] of /** @type {const} */ ([
    [desktop, 880],
    [tablet, 640],
    [phone, 370],
  ])) {
    const tab = await user.open(address, viewport);
    await tab.see("#counter", /Frame/);
    const picture = await tab.box("#picture");
    assert.ok(picture.width >= leastWidth && Math.abs(picture.width / picture.height - 512 / 342) < 0.01, `${picture.width}`);
    const enlarged = await tab.page.$eval("canvas#sharp", (canvas) => canvas.width);
    assert.ok(enlarged % 512 === 0 && enlarged >= picture.width, `the picture is stretched from ${enlarged} pixels`);
    for (const id of ["slider", "first", "pause", "last", "speed", "full"]) {
      const { left, right, bottom, height } = await tab.box(`#${id}`);
      assert.ok(left >= 0 && right <= viewport.width && bottom <= viewport.height && height >= 40, id);
    }
    await tab.page.close();
  }
});

test("the page has a dark look, and a full screen", async (t) => {
  const { tab } = await (await newUser(t)).watch("--example", "patterns");
  await tab.see("#counter", /Frame/);
  for (const [value, isDark] of /** @type {const} */ ([
    ["light", false],
    ["dark", true],
  ])) {
    await tab.page.emulateMediaFeatures([{ name: "prefers-color-scheme", value }]);
    const desk = await tab.page.$eval(".player", (player) => getComputedStyle(player).backgroundColor);
    assert.equal(Number(/\d+/.exec(desk)) < 128, isDark, desk);
  }
  await tab.press("f");
  await tab.page.waitForSelector(".player:fullscreen");
  await tab.page.waitForSelector("#calls", { hidden: true });
  await tab.press("f");
  await tab.page.waitForSelector("#calls", { visible: true });
});

test("a large, fast run is painted at each refresh that has a new frame", async (t) => {
  const user = await newUser(t);
  const { address } = await user.start("--size", "1920x1080", "-e", endless);
  const tab = await user.open(address);
  await tab.page.select("#speed", "4");
  const missed = await tab.page.evaluate(async () => {
    const picture = /** @type {HTMLCanvasElement} */ (document.getElementById("picture"));
    const slider = /** @type {HTMLInputElement} */ (document.getElementById("slider"));
    const missed = [];
    for (const seen = new Set([0]); seen.size < 30; ) {
      await new Promise(requestAnimationFrame);
      const frame = Number(slider.max);
      if (!seen.has(frame) && picture.getContext("2d")?.getImageData(frame % 500, 0, 1, 1).data[0] !== 0) missed.push(frame);
      seen.add(frame);
    }
    return missed;
  });
  assert.deepEqual(missed, []);
});

test("a failure shows its line and its calls, and an interrupt where it came", async (t) => {
  const user = await newUser(t);
  const failed = await user.watch(user.write("sums.nf", ": share  100 swap / ;\n: go  0 0 9 9 paint-rect  0 share ;\ngo"));
  await failed.tab.see("#state", /Failed/);
  assert.match(await failed.tab.text("#fault"), /division by zero.*100 swap \/ ;.*sums.nf, line 1/);
  assert.equal(await failed.tab.text("#calls mark"), "go\nshare\n/");

  const { tab, terminal } = await user.watch("-e", endless);
  await tab.see("#counter", /Frame [\d,]{2}/);
  terminal.interrupt();
  await tab.see("#state", /Interrupted/);
  assert.match(await tab.text("#calls"), /go/);
  assert.equal(await terminal.status, 130);
  await tab.seek(3);
  await tab.seeInk(3, 5);
});

test("a second page has the whole run, and shares the pause and the speed", async (t) => {
  const user = await newUser(t);
  const { tab: first, address } = await user.watch("-e", endless);
  await first.see("#counter", /Frame [\d,]{2}/);
  await first.press("+");
  await first.press(" ");
  await first.see("#state", /Paused/);

  const second = await user.open(address);
  await second.see("#state", /Paused/);
  assert.equal(await second.page.$eval("select#speed", (speed) => speed.value), "2");
  await second.seek(2);
  await second.seeInk(2, 5);
  await second.page.select("#speed", "0.5");
  await second.press("End");
  await second.press(" ");
  await first.page.bringToFront();
  await first.see("#state", /Live/);
  assert.equal(await first.page.$eval("select#speed", (speed) => speed.value), "0.5");
});

test("Step does not wait out an ms", async (t) => {
  const user = await newUser(t);
  const { tab } = await user.watch(user.write("bars.nf", bars), "-e", "3600000 -> pace  9 bars");
  await tab.see("#counter", /Frame 1$/);
  for (const frame of [2, 3]) {
    await tab.page.click("#step");
    await tab.see("#counter", new RegExp(`Frame ${frame}$`));
  }
  await tab.see("#state", /Paused/);
});

test("a line at the prompt can be paused and finished, and the page shows its errors", async (t) => {
  const user = await newUser(t);
  const { tab, terminal } = await user.watch("-i", user.write("bars.nf", bars));
  await tab.see("#state", /At the prompt/);
  terminal.type("3600000 -> pace  2 bars\r");
  await tab.see("#counter", /Frame 1$/);
  await tab.press(" ");
  await tab.see("#state", /Paused/);
  await tab.press("q");
  await terminal.see(/ok\n> /);
  terminal.type("oops\r");
  await tab.see("#fault", /undefined word oops/);
  terminal.type("bye\r");
  assert.equal(await terminal.status, 0);
});

test("with --watch the same page shows each run, or its error", async (t) => {
  const user = await newUser(t);
  const { tab, terminal } = await user.watch("--watch", user.write("a.nf", `${bars} 5 bars`));
  await tab.see("#counter", /5 of 5/);
  await tab.see("#hint", /Save the program to run it again/);
  await tab.seek(2);
  user.write("a.nf", `${bars} 5 bras`);
  await tab.see("#fault", /undefined word bras/);
  user.write("a.nf", endless);
  await tab.see("#state", /Live/);
  await tab.press(" ");
  await tab.see("#state", /Paused/);
  user.write("a.nf", `${bars} 3 bars`);
  await tab.see("#counter", /3 of 3/);
  assert.deepEqual([await tab.text("#fault"), await tab.text("#printed")], ["", "bar 1 \nbar 2 \nbar 3 \n"]);
  terminal.interrupt();
  assert.equal(await terminal.status, 130);
});

inEachBrowser(usersOf, (newUser) => {
  test("a run that outgrows its memory loses its start, and says so", async (t) => {
    const noise = `640 342 new-pic constant noise
    : speck { x y -- }  256 random 256 random 256 random rgb fore-color  x y x 1+ y 1+ paint-rect ;
    : go  noise open-pic  342 0 do  640 0 do  i j speck  loop  loop  close-pic
       110 0 do  noise i negate 0 draw-pic  next-frame  loop ;  go`;
    const { tab } = await (await newUser(t)).watch("-e", noise);
    await tab.see("#counter", /Frame/);
    await tab.press("q");
    await tab.see("#counter", /Frame 110 of 110/);
    assert.equal(await tab.text("#dropped"), "", "it is no news to someone who is not looking back");
    await tab.press("ArrowLeft");
    await tab.see("#counter", /Frame 109 of 110/);
    const [, dropped] =
      /^The first (\d+) frames were dropped/.exec(await tab.text("#dropped")) ?? assert.fail("it does not say so");
    await tab.press("Home");
    await tab.see("#counter", new RegExp(`Frame ${Number(dropped) + 1} of 110`));
  });
});
