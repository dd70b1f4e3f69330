// The prompt's answer is in sight, and the keyboard comes back to it.

import assert from "node:assert/strict";
import { test } from "node:test";
import { inEachBrowser, laptop, phone, projector, sideways, usersOf } from "./browser.js";
import { prompt } from "./tab.js";

const shortPhone = { ...phone, height: 664 };
const narrowPhone = { ...phone, width: 320, height: 568 };

inEachBrowser(usersOf, (newUser) => {
  test("the answer lies above the prompt, at every size", async (t) => {
    const tab = await (await newUser(t)).open();
    await tab.hurry();
    for (const { width, height } of [projector, phone, shortPhone, narrowPhone, sideways, laptop]) {
      await tab.page.setViewport({ width, height });
      for (const n of [1, 2, 3, 4, 5, 6]) await tab.enter(`${n} .`, new RegExp(`${n} \nok\n$`));
      await tab.enter("1 0 /", /zero\n$/);
      await tab.seeInSight("#printed div:last-child", "division by zero");
      assert.ok((await tab.box("#output")).height > 70, `the output under an error, at ${width}x${height}`);
      await tab.enter("help swap", /cells\.\nok\n$/);
      await tab.enter("2 3 + .", /5 \nok\n$/);
      await tab.seeInSight("#printed div:nth-last-child(2)", "5");
      const sticksOut = await tab.page.$$eval("#bar button, footer button, .prompt", (parts) =>
        parts.filter((part) => part.getBoundingClientRect().right > innerWidth).map((part) => part.id),
      );
      assert.deepEqual(sticksOut, [], `at ${width}x${height}`);
    }
    await tab.enter("help", /leave\nok\n$/);
    await tab.seeInSight("#printed div:nth-last-child(12)", "> help");
  });

  test("output that the user has scrolled back stays there, until a line is entered", async (t) => {
    const tab = await (await newUser(t)).open();
    await tab.start(': go  200 0 do i . cr loop  key drop  ." more" ;  go');
    await tab.seeInSight("#printed div:last-child", "199");
    await tab.page.$eval("#output", (output) => output.scrollTo(0, 0));
    await tab.refreshed();
    await tab.page.waitForSelector("#player :focus");
    await tab.press("a");
    await tab.see("#printed", /more/);
    await tab.settle();
    await tab.seeInSight("#printed div:first-child", "0");
    await tab.enter("6 7 * .", /42/);
    await tab.seeInSight("#printed div:nth-last-child(2)", "42");
  });

  test("a line goes to the end of the run, and lifts a pause", async (t) => {
    const tab = await (await newUser(t)).open();
    await tab.hurry();
    await tab.seek(40);
    await tab.enter("2 3 + .", /5 \nok\n$/);
    await tab.see("#counter", /255 of 255/);

    await tab.start(": go  begin  0 0 9 9 paint-rect  20 ms  again ;  go");
    await tab.see("#counter", /Frame [\d,]{2,}$/);
    await tab.seek(2);
    await tab.see("#state", /Paused/);
    await tab.paste("6 7 * .", prompt);
    await tab.press("Enter");
    await tab.see("#state", /Live/);
    await tab.see("#conditions", /line will run when the program ends/);
    await tab.page.click("#stop");
    await tab.seeInSight("#printed div:nth-last-child(2)", "42");
    await tab.see("#conditions", /^$/);
  });

  test("the keyboard comes back to the prompt after the debugger and after a question", async (t) => {
    const tab = await (await newUser(t)).open();
    await tab.run(": sq dup * ;  0 0 9 9 paint-rect");
    for (const [line, answers] of [
      ["debug 2 sq .", "s\nc\n"],
      ["pad 9 accept pad 9 accept + .", "s l\ns\n"],
    ]) {
      await tab.paste(line, prompt);
      await tab.press("Enter");
      await tab.page.waitForSelector("#answer:focus");
      await tab.page.keyboard.type(answers);
      await tab.see("#printed", /4 \nok\n$/);
      await tab.page.waitForSelector(`${prompt}:focus`);
      await tab.page.keyboard.type("see sq\n");
      await tab.see("#printed", /> see sq\n.*\n: sq dup \* ;[^>]*$/);
      await tab.settle();
    }
  });

  test("a key that ends a game does not repeat into the editor", async (t) => {
    const tab = await (await newUser(t)).open();
    const game = ": go  begin  0 0 9 9 paint-rect  60 wait-frame  'q' key-down? until ;  go";
    await tab.start(game);
    await tab.page.waitForSelector("#picture:focus");
    await tab.page.keyboard.down("q");
    await tab.settle();
    await tab.refreshed();
    await tab.page.keyboard.down("q");
    await tab.page.keyboard.up("q");
    await tab.page.waitForSelector("#editor .cm-focused");
    assert.equal(await tab.program(), game);
  });

  test("an animation shows after a wait-frame, and show-window shows the picture", async (t) => {
    const tab = await (await newUser(t)).open();
    await tab.run(": go  3 0 do  0 0 i 1+ 9 paint-rect  1 ms  loop ;  .( loaded)");
    await tab.page.waitForSelector("#picture", { hidden: true });
    await tab.enter("show-window", /window\nok\n$/);
    await tab.page.waitForSelector("#picture", { visible: true });
    await tab.enter("60 wait-frame", /frame\nok\n$/);
    await tab.enter("go", /go\nok\n$/);
    await tab.see("#counter", /4 of 4/);
  });

  test("a click in Calls shows the source, and the arrows go on stepping", async (t) => {
    const tab = await (await newUser(t)).open();
    await tab.hurry();
    await tab.page.click("#calls li:last-child");
    await tab.see("#editor .cm-activeLine", /forward: twig/);
    await tab.press("ArrowLeft");
    await tab.see("#counter", /254 of 255/);
  });

  test("Stop and Save have their keys on any layout", async (t) => {
    const user = await newUser(t);
    const tab = await user.open();
    await tab.start(": go begin 9 ms again ;  go", "loop.nf");
    await tab.pressAs({ key: ".", code: "Comma", ctrlKey: true, shiftKey: true }); // AZERTY
    await tab.see("#state", /Interrupted/);
    await tab.pressAs({ key: "ы", code: "KeyS", ctrlKey: true });
    assert.match(String(await user.read("loop.nf")), /9 ms/);
  });
});
