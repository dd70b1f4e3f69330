// Who has the keys, and what the page does for a game.

import assert from "node:assert/strict";
import { test } from "node:test";
import { inEachBrowser, laptop } from "../../internal/browsertest/browser.js";
import { bars } from "./programs.js";
import { usersOf } from "./user.js";

/** Plays until q, and prints each key of four that it finds held. */
const game = `: held ( key -- )  dup key-down? if emit else drop then ;
: game  0 0 9 9 paint-rect  begin  60 wait-frame  'w' held  'a' held  bl held  'q' key-down? until  cr ;`;

inEachBrowser(usersOf, (newUser) => {
  test("a game keeps the keys through an interlude, and a pause takes them back", async (t) => {
    const interlude = `bl key-down? drop  : rest  begin  0 0 9 9 paint-rect  60 wait-frame  again ;  rest`;
    const { tab } = await (await newUser(t)).watch("-e", interlude);
    await tab.see("#counter", /Frame [\d,]{3}/);
    for (const key of /** @type {const} */ (["ArrowLeft", " ", "q"])) await tab.press(key);
    const frame = await tab.frame();
    await tab.eventually(async () => assert.ok((await tab.frame()) > frame + 20));
    assert.equal(await tab.text("#state"), "Live");

    await tab.page.click("#pause");
    await tab.see("#state", /Paused/);
    await tab.press("Home");
    await tab.see("#counter", /Frame 1 of/);
    await tab.press("End");
    await tab.press(" ");
    await tab.see("#hint", /reading keys/);
  });

  test("invaders starts again with a key still held", async (t) => {
    const lose = ': go  set-up  begin play human? until  0 -> lives  play  ." again"  begin play again ;  go';
    const { tab } = await (await newUser(t)).watch("--example", "invaders", "-e", lose);
    await tab.see("#hint", /reading keys|sound/);
    await tab.page.keyboard.down("ArrowLeft");
    await tab.eventually(async () => {
      await tab.page.keyboard.down("ArrowLeft"); // its repeat
      assert.match(await tab.text("#printed"), /again/);
    });
    assert.equal(await tab.text("#state"), "Live");
  });

  test("a key that is held past a game's end works no shortcut", async (t) => {
    const { tab } = await (await newUser(t)).watch(
      "-e",
      ": go  begin  0 0 9 9 paint-rect  60 wait-frame  k-left key-down? until ;  go",
    );
    await tab.see("#counter", /Frame [\d,]{2}/);
    await tab.page.keyboard.down("ArrowLeft");
    await tab.see("#state", /Ended/);
    await tab.page.keyboard.down("ArrowLeft");
    await tab.refreshed();
    assert.equal(await tab.text("#state"), "Ended");
  });

  test("keys that a game has had are not delivered again", async (t) => {
    const after = ".( name? ) pad 40 accept pad swap type .( ! )  game .( key? ) key .  game .( click? ) waitclick .( over)";
    const { tab } = await (await newUser(t)).watch("-e", `${game}  game ${after}`);
    /** @param {RegExp} question */
    const play = async (question) => {
      await tab.see("#state", /Live/);
      await tab.see("#hint", /reading keys/);
      await tab.page.waitForSelector("#picture:focus");
      await tab.page.keyboard.type(" wasd wasdq");
      await tab.see("#printed", question);
      await tab.see("#state", /Waiting/);
    };
    await play(/name\? \n$/);
    await tab.page.waitForSelector("#answer:focus");
    await tab.page.keyboard.type("Ann\n");
    await tab.see("#printed", /name\? Ann\nAnn! /);
    await play(/key\? \n$/);
    await tab.press("x");
    await tab.see("#printed", /key\? 120 /);
    await play(/click\? \n$/);
    await tab.drag([100, 100]);
    await tab.see("#printed", /over/);
  });

  test("a key that is still held from a game does not type into its question", async (t) => {
    const { tab } = await (await newUser(t)).watch("-e", `${game}  game  pad 40 accept .( [) pad swap type .( ])`);
    await tab.see("#hint", /reading keys/);
    await tab.page.keyboard.down("q");
    await tab.page.waitForSelector("#answer:focus");
    await tab.page.keyboard.down("q"); // its repeat
    await tab.page.keyboard.up("q");
    await tab.page.keyboard.type("Ann\n");
    await tab.see("#printed", /\[Ann\]/);
  });

  test("a key that is let go under Command is not held for ever", async (t) => {
    const held = ": until-a { down? -- }  begin  60 wait-frame  'a' key-down? down? =  until ;";
    const { tab } = await (await newUser(t)).watch("-e", `${held}  true until-a .( down )  false until-a .( up)`);
    await tab.see("#hint", /reading keys/);
    await tab.page.keyboard.down("a");
    await tab.see("#printed", /down/);
    await tab.press("Meta"); // macOS sends no keyup for the a meanwhile
    await tab.see("#printed", /down up/);
  });

  test("an input method's Enter does not send the line", async (t) => {
    const { tab } = await (await newUser(t)).watch("-e", "pad 40 accept pad swap type .( !)");
    await tab.page.waitForSelector("#answer:focus");
    await tab.page.keyboard.type("ab");
    await tab.pressAs({ key: "Enter", code: "Enter", keyCode: 229 });
    await tab.page.keyboard.type("c\n");
    await tab.see("#printed", /abc!/);
  });

  test("the shortcuts work with Shift, with Caps Lock and on other layouts", async (t) => {
    const user = await newUser(t);
    const tab = await user.record(user.write("bars.nf", bars), "-e", "40 bars");
    await tab.see("#state", /Ended/);
    for (const [key, frame] of /** @type {[KeyboardEventInit, number][]} */ ([
      [{ key: "<", code: "Comma", shiftKey: true }, 30],
      [{ key: ";", code: "Comma", shiftKey: true }, 20], // German
      [{ key: ".", code: "Comma", shiftKey: true }, 21], // AZERTY
      [{ key: "б", code: "Comma" }, 20],
      [{ key: ">", code: "Period", shiftKey: true }, 30],
    ])) {
      await tab.pressAs(key);
      await tab.see("#counter", new RegExp(`Frame ${frame} of`));
    }
    await tab.pressAs({ key: "L", code: "KeyL" });
    await tab.page.waitForSelector('#loop[aria-pressed="true"]');
    await tab.pressAs({ key: "д", code: "KeyL" });
    await tab.page.waitForSelector('#loop[aria-pressed="false"]');
  });

  test("Shift with an arrow steps a live run ten frames", async (t) => {
    const user = await newUser(t);
    const { tab } = await user.watch(user.write("bars.nf", bars), "-e", "3600000 -> pace  30 bars");
    await tab.see("#counter", /Frame 1$/);
    await tab.press("Shift", "ArrowRight");
    await tab.see("#counter", /Frame 11$/);
  });

  test("sound is started inside a gesture, and only there", async (t) => {
    const user = await newUser(t);
    const tunes = "key drop  440 50 queue-tone  stop-tones  660 50 queue-tone  880 50 tone  .( played)";
    const tab = await user.open((await user.start("-e", tunes)).address, laptop, () => {
      window.AudioContext = new Proxy(AudioContext, {
        construct(Context) {
          document.body.append(Object.assign(document.createElement("samp"), { textContent: window.event?.type }));
          return new Context();
        },
      });
    });
    await tab.listen();
    await tab.see("#state", /Waiting/);
    await tab.press("a");
    await tab.hear(440, 660, 880);
    assert.equal(await tab.text("samp"), "keydown\nkeydown");
  });

  test("a game has the page to itself, and only a picture that takes input keeps a finger from zooming", async (t) => {
    const user = await newUser(t);
    const { tab } = await user.watch("-e", ": go  begin  0 0 9 9 paint-rect  60 wait-frame  get-mouse nip nip until ;  go");
    const touchAction = () => tab.page.$eval("#picture", (picture) => getComputedStyle(picture).touchAction);
    await tab.see("#counter", /Frame [\d,]{2}/);
    assert.deepEqual([await tab.text("#calls"), await touchAction()], ["", "none"]);
    assert.equal((await tab.box("#stage")).width, (await tab.box("footer")).width);
    await tab.page.click("#pause");
    await tab.see("#calls", /paint-rect/);

    const recording = await user.record("--example", "sketch");
    assert.equal(await recording.page.$eval("#picture", (picture) => getComputedStyle(picture).touchAction), "auto");
  });

  test("a line at the terminal's prompt brings the page to its answer, and the frame rule back", async (t) => {
    const user = await newUser(t);
    const { tab, terminal } = await user.watch("-i", user.write("bars.nf", bars), "-e", "5 bars  60 wait-frame");
    await tab.see("#state", /At the prompt/);
    await tab.seek(2);
    terminal.type("2 3 + .\r");
    await tab.seeInSight("#printed div:last-child", "5");
    await tab.seek(2);
    terminal.type("1 0 /\r");
    await tab.seeInSight("#fault strong", "division by zero");
    terminal.type("cls 3 bars\r");
    await tab.see("#counter", /Frame 9 of 9/);
  });
});
