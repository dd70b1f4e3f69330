// The window stays for pages that come late or go away, and brings the program its user's input.

import assert from "node:assert/strict";
import { test } from "node:test";
import { setTimeout as sleep } from "node:timers/promises";
import { inEachBrowser, phone } from "../../internal/browsertest/browser.js";
import { endless } from "./programs.js";
import { usersOf } from "./user.js";

/** @import { Viewer } from "../../internal/browsertest/viewer.js" */

const newUser = usersOf("chromium");

/** Prints the name of each special key that the tests press, and any other key's number. */
const keyNames = `: is? { x key addr len -- x }  x key = if  addr len type space  then  x ;
: name  ekey
   k-f2 s" f2" is?  k-insert s" insert" is?  k-left s" left" is?  k-up s" up" is?
   k-left k-ctrl-mask or s" ctrl-left" is?  k-right k-shift-mask or s" shift-right" is?
   ekey>char if . else drop then ;
: go  0 0 9 9 paint-rect  begin name again ;  go`;

test("a page may come late, go away and come back", async (t) => {
  const user = await newUser(t);
  const [short, paused, sketch, macdraw, keys] = await Promise.all([
    user.start("-e", "0 0 9 9 paint-rect"),
    user.start("-e", endless),
    user.start("--example", "sketch"),
    user.start("--example", "macdraw"),
    user.start("-e", keyNames),
  ]);
  await short.terminal.see(/Waiting for the page/);
  await sleep(3000); // which makes it longer than a command with no terminal waits

  /** One window at a time, as each stays only half a minute for its page to come back.
   * @param {{ address: string }} window @param {(tab: Viewer, visit: number) => Promise<void>} look */
  async function visitTwice({ address }, look) {
    for (const visit of [0, 1]) {
      const tab = await user.open(address);
      await look(tab, visit);
      await tab.page.close();
      if (visit === 0) await sleep(2500);
    }
  }

  await visitTwice(short, async (tab) => {
    await tab.see("#state", /Ended/);
    await tab.seeInk(5, 5);
  });
  await short.terminal.see(/Ctrl-C leaves/);
  short.terminal.interrupt();
  assert.equal(await short.terminal.status, 0);

  let pausedAt = 0;
  await visitTwice(paused, async (tab, visit) => {
    await tab.see("#counter", /Frame/);
    if (visit === 0) await tab.press(" ");
    await tab.see("#state", /Paused/);
    pausedAt ||= await tab.frame();
    assert.equal(await tab.frame(), pausedAt);
  });
  await visitTwice(sketch, async (tab, visit) => {
    await tab.see("#printed", /Draw/);
    await tab.drag([300 + 20 * visit, 200]);
    await tab.seeInk(300 + 20 * visit, 200);
  });
  await visitTwice(macdraw, async (tab, visit) => {
    await tab.see("#hint", /Command key/);
    await tab.press(visit ? "Delete" : "r");
    await tab.seeInk(84, 130, visit === 0);
  });
  await visitTwice(keys, async (tab, visit) => {
    await tab.see("#state", /Waiting for input/);
    await tab.press("F2");
    await tab.see("#printed", new RegExp(`^(f2 ){${visit + 1}}`));
  });
});

test("accept and ask-number are answered in the page or in the terminal", async (t) => {
  const ask = `.( Name? ) pad 40 accept  .( Hello, ) pad swap type cr  s" Discs" 1 9 3 ask-number 2* . cr`;
  const { tab, terminal } = await (await newUser(t)).watch("-e", ask);
  await tab.page.waitForSelector("#answer:focus");
  await tab.page.keyboard.type("Jörg q.x");
  await tab.press("Backspace");
  await tab.press("Enter");
  await terminal.see(/Hello, Jörg q\.\n/);
  await tab.see("#printed", /Discs/);
  await tab.page.reload();
  await tab.page.waitForSelector("#answer:focus");
  await tab.page.keyboard.type("12\n");
  await tab.see("#printed", /12\n.*Discs/s);
  terminal.type("4\r");
  await tab.see("#printed", /4\n8 /);
});

test("special keys reach the program, even when a control has the focus", async (t) => {
  const { tab } = await (await newUser(t)).watch("-e", keyNames);
  await tab.see("#state", /Waiting for input/);
  await tab.press("F2");
  await tab.press("Insert");
  await tab.press("Control", "ArrowLeft");
  await tab.press("Shift", "ArrowRight");
  await tab.press(" ");
  for (const control of ["#slider", "#speed", "#loop"]) {
    await tab.page.focus(control);
    await tab.press("ArrowUp");
  }
  await tab.see("#printed", /^f2 insert ctrl-left shift-right 32 up up up \n$/);
  assert.equal(await tab.page.$eval("select#speed", (speed) => speed.value), "1");
});

test("a loop on key? shows each move at once", async (t) => {
  const game = ": go  0 begin  key? if  key drop  20 +  cls dup 0 over 9 + 9 paint-rect  then  again ;  go";
  const { tab } = await (await newUser(t)).watch("-e", game);
  await tab.see("#hint", /reading keys/);
  for (const x of [25, 45]) {
    await tab.press("a");
    await tab.seeInk(x, 5);
  }
});

test("a game knows which keys are held, and plays a tune", async (t) => {
  const user = await newUser(t);
  const game = `: until-left { down? -- }  begin  60 wait-frame  k-left key-down? down? =  until ;
    true until-left .( down )  440 200 queue-tone  660 200 queue-tone  false until-left .( up)`;
  const tab = await user.open((await user.start("-e", game)).address, undefined, () => {
    OscillatorNode.prototype.start = new Proxy(OscillatorNode.prototype.start, {
      apply(start, node, [when]) {
        document.body.append(Object.assign(document.createElement("samp"), { textContent: `${node.frequency.value} ${when}` }));
        Reflect.apply(start, node, [when]);
      },
    });
  });
  await tab.see("#hint", /reading keys/);
  await tab.page.keyboard.down("ArrowLeft");
  await tab.see("samp", /^440 .*\n660 /);
  const [first, second] = (await tab.text("samp")).split("\n").map((tone) => Number(tone.split(" ")[1]));
  assert.ok(second - first > 0.199, "the second tone does not wait for the first");
  await tab.see("#printed", /^down \n$/);
  await tab.page.keyboard.up("ArrowLeft");
  await tab.see("#printed", /down up/);
});

test("Finish quickly does not make sketch spin", async (t) => {
  const { tab } = await (await newUser(t)).watch("--example", "sketch");
  await tab.see("#counter", /Frame/);
  await tab.page.click("#hurry");
  await tab.drag([300, 200]);
  await tab.seeInk(300, 200); // so the program has heard of the hurry too
  await tab.see("#state", /Live/);
});

test("clicks between two polls all arrive, in order", async (t) => {
  const polls = `: go  key drop  6 0 do  get-mouse rot . swap . . ." | "  loop ;  0 0 9 9 paint-rect  go`;
  const { tab } = await (await newUser(t)).watch("-e", polls);
  await tab.see("#state", /Waiting for input/);
  await tab.drag([100, 10]);
  await tab.drag([200, 20], [300, 30]);
  await tab.press("a");
  await tab.see("#printed", /^100 10 -1 \| 100 10 0 \| 200 20 -1 \| 300 30 -1 \| 300 30 0 \| 300 30 0 \|/);
});

test("touch strokes are not joined, and a second finger draws nothing", async (t) => {
  const user = await newUser(t);
  const tab = await user.open((await user.start("--example", "sketch")).address, phone);
  await tab.see("#counter", /Frame/);
  const touch = async (/** @type {number} */ x, /** @type {number} */ y) =>
    tab.page.touchscreen.touchStart(...(await tab.place(x, y)));
  for (const x of [300, 400]) {
    const finger = await touch(x, 181);
    const other = await touch(x, 250);
    await other.move(...(await tab.place(x + 30, 250)));
    await finger.move(...(await tab.place(x + 30, 181)));
    await Promise.all([other.end(), finger.end()]);
    await tab.seeInk(x + 15, 181);
  }
  const inked = await tab.page.$eval("canvas#picture", (canvas) =>
    [
      [340, 173, 50, 16],
      [290, 225, 150, 40],
    ].map(([x, y, width, height]) =>
      canvas
        .getContext("2d")
        ?.getImageData(x, y, width, height)
        .data.some((part) => part < 255),
    ),
  );
  assert.deepEqual(inked, [false, false]);
});

test("turtle is seen drawing", async (t) => {
  const { tab } = await (await newUser(t)).watch("--example", "turtle");
  await tab.see("#counter", /Frame [\d,]{2}/);
  await tab.seek(5);
  assert.match(await tab.text("#calls"), /koch:/);
});

inEachBrowser(usersOf, (newUser) => {
  test("sketch is cleared by its button, and ended only by a press on Done", async (t) => {
    const { tab } = await (await newUser(t)).watch("--example", "sketch");
    await tab.see("#counter", /Frame/);
    await tab.drag([300, 200], [15, 15]);
    await tab.seeInk(300, 200);
    await tab.drag([80, 15]);
    await tab.seeInk(300, 200, false);
    await tab.drag([200, 30], [20, 30]);
    await tab.seeInk(170, 30);
    await tab.drag([15, 15]);
    await tab.see("#state", /Ended/);
    await tab.seeInk(30, 6, false); // the buttons are no part of the picture
    await tab.seeInk(30, 30); // and what they hid is
  });
});
