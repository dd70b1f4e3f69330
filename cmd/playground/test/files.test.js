// The user's files are kept, or the page says that they are not.

import assert from "node:assert/strict";
import { randomBytes } from "node:crypto";
import { readFileSync } from "node:fs";
import { join } from "node:path";
import { test } from "node:test";
import { deflateRawSync } from "node:zlib";
import { unzipSync } from "fflate";
import { desktop, inEachBrowser, usersOf } from "./browser.js";
import { editor } from "./tab.js";

/** @import { Tab } from "./tab.js" */

/** Taken from that release's own page after some use: all of its localStorage, and the fragment of a link from Share.
 * @type {{ storage: Record<string, string>, link: string }} */
const release = JSON.parse(readFileSync(new URL("release-95146ae.json", import.meta.url), "utf8"));
const releasedName = release.storage["neonforth current"];
const releasedText = (/** @type {string} */ name) => release.storage[`neonforth file ${name}`];

/** Runs in a page. While the cookie "full" is set, storage takes no file. */
function rationStorage() {
  IDBObjectStore.prototype.put = new Proxy(IDBObjectStore.prototype.put, {
    apply(put, store, args) {
      if (document.cookie.includes("full=yes")) throw new DOMException("full", "QuotaExceededError");
      return Reflect.apply(put, store, args);
    },
  });
}

/** @param {Tab} tab @param {boolean} full */
const setFull = (tab, full) => tab.page.evaluate(`document.cookie = "full=${full ? "yes" : "no"}"`);

inEachBrowser(usersOf, (newUser, browser) => {
  test("large pictures are kept, and come out in one archive that goes back in", async (t) => {
    const user = await newUser(t);
    const tab = await user.open();
    const names = [1, 2, 3, 4, 5, 6].map((n) => `photo${n}.png`);
    await tab.pick(...names.map((name) => user.write(name, randomBytes(1 << 20))));
    await tab.see("#notice", /photo6/);
    await tab.run(".( mine)", "mine.nf");
    await tab.reload();
    assert.equal(await tab.program(), ".( mine)");
    await tab.choose("own");
    await tab.page.click("#download-all");
    const archive = unzipSync(await user.read("neonforth-files.zip"));
    assert.deepEqual(Object.keys(archive).sort(), ["mine.nf", ...names]);
    assert.ok(readFileSync(join(user.folder, names[5])).equals(archive[names[5]]));

    const other = await (await newUser(t)).open();
    await other.pick(join(user.folder, "neonforth-files.zip"));
    await other.see("#notice", /archive's 7/);
    assert.equal(await other.run("need mine"), "mine");
  });

  test("what release 95146ae stored is moved over whole, and not before it is stored again", async (t) => {
    const user = await newUser(t);
    const tab = await user.open(undefined, desktop, rationStorage);
    await tab.page.evaluate((entries) => {
      sessionStorage.clear();
      Object.assign(localStorage, entries);
    }, release.storage);
    const left = () => tab.page.evaluate(() => Object.keys(localStorage).length);
    await setFull(tab, true);
    await tab.reload();
    assert.deepEqual([await tab.program(), await left()], [releasedText(releasedName), 8]);
    await setFull(tab, false);
    await tab.reload();
    await tab.reload();
    assert.deepEqual([await tab.program(), await left()], [releasedText(releasedName), 1]);
    await tab.page.click("#run");
    await tab.see("#printed", /^Grüße 😀 & <b>#100%!/);
    await tab.eventually(async () => assert.deepEqual(await tab.pixel(22, 22), [10, 200, 30]));

    const texts = ["empty.fs", "level.fb", "notes.txt", "part.nf", releasedName, "welcome.nf"];
    await tab.choose("own");
    assert.equal(await tab.text("#choices button.choice b"), texts.join("\n"));
    await tab.page.click("#download-all");
    const archive = unzipSync(await user.read("neonforth-files.zip"));
    for (const name of texts) assert.equal(Buffer.from(archive[name]).toString(), releasedText(name));
    assert.equal(Buffer.from(archive["My Tile.png"]).toString("base64"), releasedText("My Tile.png"));
  });

  test("a link that release 95146ae made opens whole", async (t) => {
    const user = await newUser(t);
    const tab = await user.open(user.home + release.link);
    await tab.see("#notice", /came in a link/);
    assert.deepEqual([await tab.program(), await tab.ownFiles()], [releasedText(releasedName), releasedName]);
  });

  test("while storage is full the page says so, and neither a rename nor a link loses anything", async (t) => {
    const user = await newUser(t);
    const tab = await user.open(undefined, desktop, rationStorage);
    await tab.run(".( old)", "work.nf");
    await setFull(tab, true);
    await tab.paste(".( new)");
    await tab.page.click("#run");
    await tab.see("#printed", /new/);
    await tab.seeInSight("#unsaved span", "Not saved: work.nf. This browser's storage is full");
    await tab.see("#standing", /Not saved/);
    await tab.page.click("#unsaved button");
    assert.equal(String(Buffer.from(unzipSync(await user.read("neonforth-files.zip"))["work.nf"])), ".( new)");
    await tab.rename("other.nf");
    await tab.see("#unsaved", /Not saved: other.nf\./);

    const linked = await user.open(
      `${user.home}#name=gift.nf&code=${deflateRawSync(".( gift)").toString("base64url")}`,
      desktop,
      rationStorage,
    );
    await linked.see("#notice", /came in a link/);
    await linked.reload();
    await linked.see(editor, /gift/);
    assert.equal(await linked.run("need work"), "old");
    await linked.page.close();

    await tab.page.bringToFront();
    await setFull(tab, false);
    await tab.paste(".( newer)");
    await tab.see("#conditions", /^$/);
    await tab.reload();
    assert.equal(await tab.program(), ".( newer)");
  });

  test("a true quota is met in the same way", { skip: browser !== "chromium" }, async (t) => {
    const user = await newUser(t);
    const tab = await user.open();
    const quota = { origin: new URL(user.home).origin, quotaSize: 2.5 * 2 ** 20 };
    await (await tab.page.createCDPSession()).send("Storage.overrideQuotaForOrigin", quota);
    await tab.pick(...["a", "b", "c"].map((name) => user.write(`${name}.png`, randomBytes(1 << 20))));
    await tab.see("#unsaved", /Not saved: .*c.png\. This browser's storage is full/);
  });

  test("a browser with no storage says so, and still runs programs", async (t) => {
    const tab = await (await newUser(t)).open(undefined, desktop, () => {
      const refuse = () => {
        throw new DOMException("no", "SecurityError");
      };
      Storage.prototype.setItem = IDBFactory.prototype.open = refuse;
    });
    assert.equal(await tab.run("1 2 + .", "sum.nf"), "3");
    await tab.see("#unsaved", /Not saved: sum.nf\. This browser gives the page no storage/);
  });

  test("the page asks for its storage to last", async (t) => {
    const tab = await (await newUser(t)).open(undefined, desktop, () => {
      navigator.storage.persist = async () => {
        document.body.dataset.asked = "";
        return true;
      };
    });
    await tab.paste("1 .");
    await tab.page.waitForSelector("[data-asked]");
  });

  test("a program's pictures, blocks and documents are among the user's files", async (t) => {
    const user = await newUser(t);
    const tab = await user.open();
    await tab.run(`0 0 9 9 paint-rect  s" mine.png" save-png
      1 block 1024 blank  s" 6 7 * ." 1 block swap move update
      s" notes.txt" w/o create-file throw value notes  s" first" notes write-line throw`);
    await tab.enter('s" second" notes write-line throw', /throw\nok\n$/);
    await tab.reload();
    assert.equal(await tab.ownFiles(), "blocks.fb, mine.png, notes.txt, program1.nf");
    assert.equal(
      await tab.run('s" mine.png" load-png 20 20 draw-pic  1 load  s" notes.txt" s" sub/n.txt" rename-file throw'),
      "42",
    );
    await tab.seeInk(25, 25);
    await tab.choose("own");
    await tab.page.click('[aria-label="Download sub/n.txt"]');
    assert.equal(String(await user.read("n.txt")), "first\nsecond\n");
    await tab.press("Escape");
    await tab.enter('s" mine.png" delete-file throw', /throw\nok\n$/);
    await tab.reload();
    assert.equal(await tab.ownFiles(), "blocks.fb, program1.nf, program2.nf, sub/n.txt");
  });

  test("a program cannot pass the limit, nor change the user's programs", async (t) => {
    const tab = await (await newUser(t)).open();
    await tab.run(".( dear)", "dear.nf");
    for (const harm of ["w/o create-file", "r/w open-file", "delete-file", 's" x" rename-file']) {
      await tab.enter(`s" dear.nf" ${harm} throw`, /dear.nf.*one of your programs, which only you can change\n$/);
    }
    await tab.run('s" made.nf" w/o create-file throw close-file throw  s" made.nf" delete-file throw  need dear');
    await tab.see("#printed", /^dear/);
    await tab.run('s" big" w/o create-file throw constant big  40000000. big resize-file throw');
    await tab.see("#fault strong", /big: no space/i);
    await tab.see("#notice", /limit, which is 32 MiB in 1,000 files/);
    await tab.run(": many  2000 0 do  i n>string w/o create-file throw close-file throw  loop ;  many");
    await tab.see("#fault strong", /create 99\d: no space/i);
  });

  test("a turnkey page keeps its own files, and lets the user download them", async (t) => {
    const user = await newUser(t);
    const count = user.write("count.nf", "1 block c@ 1+ dup .  1 block c! update");
    const tab = await user.turnkey(count);
    await tab.see("#printed", /^33 /);
    await tab.settle();
    await tab.reload();
    await tab.see("#printed", /^34 /);
    await tab.page.waitForSelector("#own", { visible: true });
    await tab.settle();
    await tab.page.click("#own");
    await tab.page.click('[aria-label="Download blocks.fb"]');
    assert.equal((await user.read("blocks.fb"))[1024], 34);

    user.write("another.html", await user.read("page.html"));
    await (await user.openFile("another.html")).see("#printed", /^33 /);
    await (await user.turnkey("--sandbox", count)).see("#fault", /no file access/);
  });

  test("a changed example has a name of its own, which the original leads to", async (t) => {
    const tab = await (await newUser(t)).open();
    await tab.paste(".( mine)");
    assert.match(await tab.page.title(), /^my-welcome.nf/);
    await tab.choose("examples");
    await tab.page.click("#choices .choice");
    await tab.see(editor, /Grows a tree/);
    await tab.seeInSight("#standing", "The example as it came. Yours is my-welcome.nf");
    await tab.page.click("#standing button");
    assert.equal(await tab.program(), ".( mine)");
  });

  test("a tab that is slow to read another's edits ends with the last of them", async (t) => {
    const user = await newUser(t);
    const writer = await user.open();
    await writer.paste("zero");
    const reader = await user.open(undefined, desktop, () => {
      // What is read from storage waits for the test.
      IDBRequest.prototype.addEventListener = function (/** @type {string} */ type, /** @type {EventListener} */ listener) {
        const { dataset } = document.body;
        EventTarget.prototype.addEventListener.call(this, type, (event) => {
          if (!this.result?.bytes) return listener(event);
          dataset.read = new TextDecoder().decode(this.result.bytes);
          addEventListener("deliver", () => listener(event));
        });
      };
    });
    await reader.see(editor, /zero/);
    for (const text of ["one", "two"]) {
      await writer.page.bringToFront();
      await writer.paste(text);
      await reader.page.bringToFront();
      await reader.page.waitForSelector(`[data-read=${text}]`);
    }
    await reader.page.evaluate(() => dispatchEvent(new Event("deliver")));
    await reader.see(editor, /two/);
  });

  test("two tabs share an edit without losing the cursor, and each New is its own", async (t) => {
    const user = await newUser(t);
    const first = await user.open();
    await first.paste("one\ntwo\nthree");
    await first.see("#standing", /Saved/);
    const second = await user.open();
    await second.see(editor, /three/);
    await second.page.focus(editor);
    await second.page.keyboard.type("1 ");
    await first.page.bringToFront();
    await first.see(editor, /1 one/);
    await first.page.focus(editor);
    await first.page.keyboard.type("!");
    assert.equal(await first.program(), "1 one\ntwo\nthree!");

    await first.choose("new");
    await second.page.bringToFront();
    await second.eventually(async () => assert.match(await second.ownFiles(), /program.nf/));
    await second.choose("new");
    assert.match(await second.page.title(), /^program-2.nf/);
  });
});
