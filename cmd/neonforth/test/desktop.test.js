// Applications in the window, and windows at the prompt.

import assert from "node:assert/strict";
import { test } from "node:test";
import { setTimeout as sleep } from "node:timers/promises";
import { patch, seeTyped, testApplications } from "../../internal/browsertest/applications.js";
import { inEachBrowser } from "../../internal/browsertest/browser.js";
import { usersOf } from "./user.js";

inEachBrowser(usersOf, (newUser, kind) => {
  testApplications(
    async (t, example, viewport) => {
      const user = await newUser(t);
      return user.open((await user.start("--example", example)).address, viewport);
    },
    kind === "firefox" ? ["mouse"] : ["mouse", "finger"],
  );

  if (kind === "firefox") return;

  test("a double click selects a word, the wheel scrolls, and a page that rests gets no frames", async (t) => {
    const user = await newUser(t);
    user.write("long", `one two\n${"x x x\n".repeat(60)}`);
    const { tab } = await user.watch("--example", "notepad", "-e", 'make-menus start: sheet  " long" load: sheet eventloop');
    await seeTyped(tab, "one two");
    await tab.page.mouse.click(...(await tab.place(70, 66)), { count: 2 });
    await tab.press("z");
    await seeTyped(tab, "one z");
    await tab.page.mouse.wheel({ deltaY: 100 });
    await seeTyped(tab, "x x x");
    const frame = await tab.frame();
    await tab.page.mouse.move(...(await tab.place(200, 200)), { steps: 10 });
    await sleep(1200);
    assert.equal(await tab.frame(), frame);
  });

  test("at the prompt, windows stay live and a redefined action takes effect", async (t) => {
    const { tab, terminal } = await (await newUser(t)).watch();
    /** @param {string} line */
    const enter = async (line) => {
      terminal.type(`${line}\r`);
      await terminal.see(/ok.*\n/);
    };
    await enter(`Window w  test: w  : clicked ." first" cr ;  ' clicked setContent: w  7`);
    await tab.page.waitForSelector(".player.desktop");
    await tab.drag([200, 150]);
    await terminal.see(/first\n/);
    terminal.type(": clicke\t");
    await terminal.see(/: clicked/);
    await enter(" 1 0 / ;");
    const before = await patch(tab, 60, 120, 30, 1);
    await tab.drag([200, 170]);
    await tab.eventually(async () => assert.notEqual(await patch(tab, 60, 120, 30, 1), before)); // an alert
    await tab.press("Enter");
    await terminal.see(/division by zero/);
    await tab.see("#state", /prompt/);
    await enter(": clicked 3 (bye) ;");
    await tab.drag([200, 190]);
    assert.equal(await terminal.status, 3);
  });
});
