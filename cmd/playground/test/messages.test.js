// What the playground says is so.

import assert from "node:assert/strict";
import { test } from "node:test";
import { desktop, inEachBrowser, usersOf } from "./browser.js";
import { prompt } from "./tab.js";

/** @import { Tab } from "./tab.js" */

/** Runs in a page. While the body has the attribute data-withhold, messages of that kind do not reach a worker. */
function withholdMessages() {
  Worker.prototype.postMessage = new Proxy(Worker.prototype.postMessage, {
    apply: (post, worker, args) => args[0].kind === (document.body.dataset.withhold ?? "") || Reflect.apply(post, worker, args),
  });
}

/** Runs in a page. A worker's messages of the kinds in the body's data-delay wait for deliver, and data-held lists them. */
function delayAnswers() {
  const { set } = Object.getOwnPropertyDescriptor(Worker.prototype, "onmessage") ?? {};
  Object.defineProperty(Worker.prototype, "onmessage", {
    set(receive) {
      set?.call(this, (/** @type {MessageEvent} */ event) => {
        const { dataset } = document.body;
        if (!dataset.delay?.split(" ").includes(event.data.kind)) return receive(event);
        dataset.held += ` ${event.data.kind}`;
        addEventListener("deliver", () => receive(event), { once: true });
      });
    },
  });
}

/** @param {Tab} tab @param {string} kinds */
const delay = (tab, kinds) =>
  tab.page.$eval("body", ({ dataset }, delay) => void Object.assign(dataset, { delay, held: "" }), kinds);

/** @param {Tab} tab */
function deliver(tab) {
  return tab.page.evaluate(() => {
    delete document.body.dataset.delay;
    dispatchEvent(new Event("deliver"));
  });
}

inEachBrowser(usersOf, (newUser) => {
  test("the end of a run that crosses Stop is shown, and one that crosses Run is not taken for the new run's", async (t) => {
    const tab = await (await newUser(t)).open(undefined, desktop, delayAnswers);
    /** Runs a text, and then changes it and presses a button while its end is on the way.
     * @param {string} text @param {string} button */
    const cross = async (text, button) => {
      await delay(tab, "done");
      await tab.page.click("#run");
      await tab.page.waitForSelector("[data-held~=done]");
      await tab.paste(text);
      await delay(tab, "done heard");
      await tab.page.click(button);
      await deliver(tab);
    };
    await tab.run("0 @");
    await cross("0 @", "#stop");
    await tab.settle();
    await tab.see(".mark-message", /address/);

    await cross(".( begun) cr  : go begin 9 ms again ;  go", "#run");
    await tab.paste("6 7 * .", prompt);
    await tab.press("Enter");
    assert.match(await tab.text("#conditions"), /line will run when the program ends/);
    await tab.see("#printed", /begun/);
    await tab.page.click("#stop");
    await tab.see("#printed", /42/);
  });

  test("a misspelt file is missing, and Share names the files that it leaves out", async (t) => {
    const tab = await (await newUser(t)).open();
    await tab.run(": twice 2* ;", "lib.nf");
    await tab.choose("share");
    await tab.see("#sharer", /link itself/);
    assert.equal(await tab.text("#left-out"), "");
    await tab.press("Escape");
    await tab.run("include lbi.nf");
    await tab.see("#fault strong", /^cannot include lbi.nf: no such file/);
    await tab.paste("need lib");
    await tab.choose("share");
    await tab.seeInSight("#left-out", "leaves out lib.nf,");
  });

  test("an underflow is marked at the call that lacks an argument", async (t) => {
    const tab = await (await newUser(t)).open();
    await tab.run(": area ( w h -- n )  * ;\n3 area .");
    await tab.see(".cm-lintRange-error", /^area$/);
    await tab.see(".mark-message", /^stack underflow: area takes \( w h -- n \)$/);
    await tab.see("#fault", /area takes.*3 area \..*line 2/);
    await tab.paste(": sq ( n -- n )  dup * ;\nsq"); // which the checker finds, with no run
    await tab.see(".cm-lintRange-error", /^sq$/);
  });

  test("a GIF keeps its run's name and frames, and is announced until it is there", async (t) => {
    const user = await newUser(t);
    const tab = await user.open(undefined, desktop, delayAnswers);
    await delay(tab, "gif");
    await tab.run(": go 3 0 do cls 0 0 i 9 + 9 paint-rect 100 ms loop ;  go", "first.nf");
    await tab.choose("gif");
    await tab.run("1 .", "second.nf");
    await tab.page.waitForSelector("[data-held~=gif]");
    await tab.seeInSight("#making-gif", "Making the GIF…");
    await deliver(tab);
    assert.equal((await tab.framesOf(await user.read("first.gif"), "gif")).length, 3);
    await tab.see("#conditions", /^$/);
  });

  test("a worker that has to be ended takes its GIF and definitions along, and the page says so", async (t) => {
    const tab = await (await newUser(t)).open(undefined, desktop, withholdMessages);
    const withhold = (/** @type {string} */ kind) => tab.page.evaluate(`document.body.dataset.withhold = "${kind}"`);
    await tab.start(": go begin 9 ms again ;  go");
    await withhold("gif");
    await tab.choose("gif");
    await withhold("load");
    await tab.page.click("#run");
    await withhold("stop");
    await tab.see("#notice", /no GIF: neonforth was stopped/);
    await tab.page.waitForSelector("#gif:not([aria-busy])");
    await tab.see("#state", /Live/);
    await tab.page.click("#stop");
    await tab.see("#notice", /did not stop.*definitions are gone/);
    await tab.enter("6 7 * .", /42/);
  });

  test("a runtime that did not arrive is asked for again", async (t) => {
    const tab = await (await newUser(t)).open(undefined, desktop, () => {
      const { fetch } = window;
      window.fetch = async (...request) => (document.body.dataset.online ? fetch(...request) : new Response("", { status: 503 }));
    });
    await tab.see("#notice", /cannot start: the server answered 503/);
    await tab.page.evaluate('document.body.dataset.online = "yes"');
    assert.equal(await tab.run("6 7 * ."), "42");
  });
});
