// Applications in the playground and as turnkey pages.

import assert from "node:assert/strict";
import { describe, test } from "node:test";
import { seeTyped, testApplications } from "../../internal/browsertest/applications.js";
import { usersOf } from "./browser.js";
import { prompt } from "./tab.js";

const newUser = usersOf("chromium");

describe("in the playground", () => {
  testApplications(async (t, example, viewport) => {
    const tab = await (await newUser(t)).open(undefined, viewport);
    await tab.choose("examples");
    await tab.page.click(`#choices ::-p-text(${example}.nf)`);
    return tab;
  });

  test("windows stay live at the prompt, which keeps the keyboard", async (t) => {
    const tab = await (await newUser(t)).open();
    await tab.run(`Window w  test: w  : clicked ." first " ;  ' clicked setContent: w`);
    await tab.page.waitForSelector(".player.steered");
    await tab.drag([200, 150]);
    await tab.see("#printed", /first/);
    await tab.enter(`: clicked ." second " ;`, /ok\n$/);
    await tab.page.waitForSelector(".player.steered");
    await tab.refreshed();
    await tab.page.waitForSelector(`${prompt}:focus`);
    await tab.drag([200, 170]);
    await tab.see("#printed", /ok\nsecond/);
  });

  test("Stop ends a handler that runs at the prompt, and the windows go on", async (t) => {
    const tab = await (await newUser(t)).open();
    await tab.run(`Window w  test: w  Int n  : spin  1 +: n  get: n .  begin again ;  ' spin setContent: w`);
    await tab.page.waitForSelector(".player.steered");
    await tab.drag([200, 150]);
    await tab.page.waitForSelector('#stop[aria-disabled="false"]');
    await tab.page.click("#stop");
    await tab.settle();
    await tab.page.waitForSelector(".player.steered");
    await tab.drag([200, 170]);
    await tab.see("#printed", /1 2/);
  });

  test("a running application sees the files that come meanwhile, and has room for its output", async (t) => {
    const tab = await (await newUser(t)).open();
    const look = `: look  cr cr cr  " late.nf" file-status nip if ." absent" else ." present" then ;`;
    await tab.start(`Window w  test: w  ${look}  ' look setContent: w  eventloop`);
    await tab.page.waitForSelector(".player.steered");
    await tab.drag([200, 150]);
    await tab.see("#printed", /absent/);
    await tab.eventually(async () => assert.ok((await tab.page.$eval("#output", (output) => output.clientHeight)) > 60));
    await tab.choose("new");
    await tab.rename("late.nf");
    await tab.see("#standing", /Saved/);
    await tab.eventually(async () => {
      await tab.drag([200, 170]);
      assert.match(await tab.text("#printed"), /present/);
    });
  });
});

describe("as a page", () => {
  testApplications(async (t, example, viewport) => {
    const user = await newUser(t);
    await (await user.turnkey("--example", example)).page.close();
    return user.openFile("page.html", viewport);
  });

  test("Stop asks about a changed document, and then the keys are the document's again", async (t) => {
    const tab = await (await newUser(t)).turnkey("--example", "notepad");
    await tab.page.waitForSelector(".player.desktop #picture:focus");
    await tab.page.keyboard.type("go");
    await seeTyped(tab, "go");
    const mayLeave = () => tab.page.evaluate(() => dispatchEvent(new Event("beforeunload", { cancelable: true })));
    await tab.eventually(async () => assert.equal(await mayLeave(), false));
    tab.page.once("dialog", (question) => question.dismiss());
    await tab.page.click("#stop");
    await tab.page.keyboard.type(" on");
    await seeTyped(tab, "go on");
  });
});
