// Applications in the playground and as turnkey pages.

import { describe, test } from "node:test";
import { testApplications } from "../../internal/browsertest/applications.js";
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
});

describe("as a page", () => {
  testApplications(async (t, example, viewport) => {
    const user = await newUser(t);
    await (await user.turnkey("--example", example)).page.close();
    return user.openFile("page.html", viewport);
  });
});
