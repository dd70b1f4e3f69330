// The editor, and the ways in which programs and pictures come and go.

import assert from "node:assert/strict";
import { join } from "node:path";
import { test } from "node:test";
import { deflateRawSync } from "node:zlib";
import { desktop, phone, tablet, usersOf } from "./browser.js";
import { editor, prompt } from "./tab.js";

const newUser = usersOf("chromium");

test("the editor colours, completes and explains", async (t) => {
  const tab = await (await newUser(t)).open();
  await tab.run(': halve { n -- m }  \\ Take half.\n  n 2 / ." a ( b" ; ( c\nd ) \\ e\nRect box  draw: box\n');
  assert.equal(await tab.text("#editor .forth-defined"), "halve");
  assert.equal(await tab.text("#editor .forth-string"), '." a ( b"');
  assert.equal(await tab.text("#editor .forth-number"), "2");
  assert.equal(await tab.text("#editor .forth-selector"), "draw:");
  assert.match(await tab.text("#editor .forth-comment"), /Take half\.\n\( c\nd \)\n\\ e$/);
  await tab.page.focus(editor);
  await tab.page.keyboard.type("bye"); // or the checker's word on what follows would replace the help
  for (const [start, word, help] of /** @type {[string, string, RegExp][]} */ ([
    ["paint-ov", "paint-oval", /paint-oval \( l t r b -- \) \S/],
    ["hal", "halve", /halve \{ n -- m \} Take half\./],
    ["got", "goto:", /Pen goto: /],
  ])) {
    await tab.page.keyboard.type(` ${start}`);
    await tab.see(".cm-tooltip-autocomplete li:first-child", new RegExp(word));
    await tab.press("Tab");
    await tab.see("#editor .cm-line:last-child", new RegExp(` ${word}$`));
    await tab.see("#help", help);
  }
  await tab.enter(": typed-here ;", /ok/);
  await tab.page.keyboard.type("typed");
  await tab.see(".cm-tooltip-autocomplete", /typed-here/);
});

test("an error is marked at its token, until a run goes well", async (t) => {
  const tab = await (await newUser(t)).open();
  await tab.run("\n\t.( é😀) 1 dupp dup");
  await tab.see(".cm-lintRange-error", /^dupp$/);
  await tab.see(".mark-message", /did you mean.*dup/);
  await tab.run(": a 0 @ ;\n: b a ;\nb", "part.nf");
  await tab.see(".cm-lintRange-error", /^@$/);
  await tab.run("1 . need part");
  await tab.see(".cm-lintRange-error", /^need part$/);
  await tab.paste(".( mended)");
  await tab.press("Control", "Enter");
  await tab.see("#printed", /mended/);
  assert.equal(await tab.text(".cm-lintRange-error, .mark-message"), "");
});

test("the checker's warnings come as the text is typed, even while a program runs", async (t) => {
  const tab = await (await newUser(t)).open();
  await tab.start(": spin  begin 50 ms again ;  spin");
  await tab.paste(": spin  begin again ;  spin  key\n.( é😀) dupp\n: clamp ( n -- n )  dup 9 > if drop 9 else dup then ;");
  await tab.see(".cm-lintRange-warning", /^if$/);
  await tab.see(".cm-lintRange-error", /^dupp$/);
  assert.equal(await tab.page.$eval("#stop", (button) => button.ariaDisabled), "false");
  await tab.page.click(".cm-lintRange-warning");
  await tab.see("#help", /^in clamp, this if leaves 1 cell when it is true, and 2 cells when it is false$/);

  await tab.paste(": two ( -- ) 2 ;\n.( ran)");
  await tab.see(".cm-lintRange-warning", /^: two$/);
  await tab.press("Control", "Enter");
  await tab.see("#printed", /ran/);
  await tab.settle();
  assert.equal(await tab.text(".cm-lintRange-warning"), ": two");
  await tab.reload();
  await tab.see(".cm-lintRange-warning", /^: two$/);
  await tab.page.click("#editor .cm-line:first-child");
  await tab.press("End");
  await tab.page.keyboard.type(" \\ no-check");
  await tab.page.waitForSelector(".cm-lintRange-warning", { hidden: true });
});

test("the text survives a reload, reaches a second tab, and is not lost to an example", async (t) => {
  const user = await newUser(t);
  const first = await user.open();
  await first.paste(".( mine)");
  await first.reload();
  assert.equal(await first.program(), ".( mine)");
  await first.settle();
  assert.equal(await first.text("#printed"), "");

  const second = await user.open();
  assert.equal(await second.program(), ".( mine)");
  await second.paste(".( ours)");
  await first.page.bringToFront();
  await first.see(editor, /ours/);

  await first.choose("examples");
  await first.page.click("#choices ::-p-text(welcome.nf)");
  await first.page.keyboard.type(" ");
  await first.choose("own");
  assert.equal(await first.text("#choices b"), "my-welcome-2.nf\nmy-welcome.nf");
  first.page.once("dialog", (question) => question.accept());
  await first.page.click("#choices .remove");
  await first.see("#choices b", /^my-welcome.nf$/);
  await first.page.click("#choices .choice");
  assert.equal(await first.program(), ".( ours)");
});

test("a link carries the program, runs nothing and replaces nothing", async (t) => {
  const text = ".( <b>Grüße</b> & #100%)";
  const sender = await (await newUser(t)).open();
  await sender.run(text, "gift.nf");
  await sender.choose("share");
  await sender.page.waitForSelector("#sharer[open]");
  const link = await sender.page.$eval("input#address", (field) => field.value);
  assert.match(link, /\/where\/#/);

  const user = await newUser(t);
  const tab = await user.open(link);
  await tab.see("#notice", /runs when you press Run/);
  assert.equal(await tab.program(), text);
  await tab.enter("", /^> \nok\n$/);
  await tab.paste(".( changed)");
  await tab.reload();
  assert.equal(await tab.program(), ".( changed)");
  await tab.page.goto(link);
  await tab.see(editor, /Grüße/);
  await tab.enter("need gift", /^> need gift\nchanged/);

  await tab.page.goto(link.slice(0, -6));
  await tab.see("#notice", /cut short/);
  await tab.page.goto(`${user.home}#code=${deflateRawSync(Buffer.alloc(2 << 20, " ")).toString("base64url")}`);
  await tab.see("#notice", /larger than 1 MiB/);
  assert.equal(await tab.program(), text);
});

test("files open as people save them, and are saved again", async (t) => {
  const user = await newUser(t);
  const tab = await user.open();
  const text = ".( é)\n2 .";
  for (const [name, content] of Object.entries({
    "windows.nf": `\ufeff${text.replace("\n", "\r\n")}`,
    "mac.nf": text.replace("\n", "\r"),
    "wide one.nf": Buffer.from(`\ufeff${text}`, "utf16le"),
  })) {
    await tab.pick(user.write(name, content));
    await tab.page.waitForFunction((name) => document.title.startsWith(name), {}, name.replace(" ", "-"));
    assert.equal(await tab.program(), text);
  }
  await tab.choose("save-file");
  assert.equal(String(await user.read("wide-one.nf")), text);

  await tab.pick(user.write("photo.jpg", "JFIF\0"));
  await tab.see("#notice", /photo.jpg is among your files. 5 bytes/);
  await tab.pick(user.write("photo.nf", "JFIF\0"));
  await tab.see("#notice", /Cannot open photo.nf: it is not text/);
  await tab.pick(user.write("huge.nf", " ".repeat(2 << 20)));
  await tab.see("#notice", /Cannot open huge.nf: it is larger than 1 MiB/);
  assert.equal(await tab.program(), text);
  await tab.pick(user.write("latin.nf", Buffer.from(text, "latin1")));
  await tab.see("#notice", /latin.nf is not all UTF-8/);
});

test("a picture that is opened is kept for programs to load", async (t) => {
  const user = await newUser(t);
  const tab = await user.open();
  for (const green of [100, 200]) {
    user.neonforth("-e", `10 ${green} 30 rgb fore-color  0 0 8 8 paint-rect`, "--size", "8x8", "--png", "My Tile.png");
    await tab.pick(join(user.folder, "My Tile.png"));
    await tab.see("#notice", /s" My Tile.png" load-png/);
    await tab.reload();
    await tab.run('s" My Tile.png" load-png 20 20 draw-pic');
    assert.deepEqual(await tab.pixel(22, 22), [10, green, 30]);
  }
  await tab.choose("own");
  await tab.see("#choices b", /^My Tile.png\nprogram/);
});

test("the picture and the GIF that are downloaded have the command's pixels", async (t) => {
  const user = await newUser(t);
  const tab = await user.open();
  await tab.run("1 .");
  await tab.choose("gif");
  await tab.see("#notice", /no GIF/);

  const program = ": go 5 0 do cls i 50 * 90 200 rgb fore-color  i 20 * 10 200 200 paint-oval 100 ms loop ;  go";
  user.neonforth("-e", program, "--gif", "wanted.gif", "--png", "wanted.png");
  await tab.run(program, "ovals.nf");
  await tab.choose("gif");
  await tab.page.click("#save");
  /** @param {string} name */
  const frames = async (name) => tab.framesOf(await user.read(name), name.slice(-3));
  const animation = await frames("ovals.gif");
  assert.equal(new Set(animation).size, 5);
  assert.deepEqual(animation, await frames("wanted.gif"));
  assert.deepEqual(await frames("neonforth-5.png"), await frames("wanted.png"));
});

test("the keyboard alone reaches everything, and moves the divider", async (t) => {
  const tab = await (await newUser(t)).open();
  await tab.settle();
  const reached = new Set();
  for (let presses = 0; presses < 40; presses++) {
    await tab.press("Tab");
    reached.add(await tab.page.evaluate(() => document.activeElement?.id || document.activeElement?.ariaLabel));
  }
  for (const part of ["run", "stop", "examples", "open", "share", "gif", "name", "Program", "divider", "Prompt", "slider"])
    assert.ok(reached.has(part), part);
  const width = () => tab.page.$eval("#code", (pane) => pane.clientWidth);
  const before = await width();
  await tab.page.focus("#divider");
  await tab.press("ArrowRight");
  assert.ok((await width()) > before);
  await tab.page.mouse.move((await width()) + 2, 400);
  await tab.page.mouse.down();
  await tab.page.mouse.move(720, 400);
  await tab.page.mouse.up();
  assert.equal(await width(), 720);
});

test("at each size the buttons, the picture, the output and the prompt are in sight", async (t) => {
  for (const size of [desktop, tablet, phone]) {
    const tab = await (await newUser(t)).open(undefined, size);
    await tab.hurry();
    const parts = `#bar button, #picture, #printed, #calls li:last-child, #counter, #player footer button, ${prompt}`;
    const outOfSight = await tab.page.$$eval(parts, (parts) =>
      parts.flatMap((part) => {
        const { left, right, top, height } = part.getBoundingClientRect();
        const covered = !part.contains(document.elementFromPoint((left + right) / 2, top + height / 2));
        return part.closest("#bar") && !part.checkVisibility()
          ? []
          : covered || right > innerWidth
            ? [part.id || part.tagName]
            : [];
      }),
    );
    assert.deepEqual(outOfSight, [], `at a width of ${size.width}`);
  }
});

test("a phone shows the code or the result, and a finger draws", async (t) => {
  const tab = await (await newUser(t)).open(undefined, phone);
  await tab.start(": go cls begin get-mouse 0= while 2drop 10 ms repeat  swap . . ;  0 0 5 5 paint-rect go");
  assert.equal(await tab.program(), "");
  await tab.see("#counter", /Frame/);
  await tab.page.touchscreen.tap(...(await tab.place(100, 200)));
  await tab.see("#printed", /^(99|100|101) (199|200|201) /);
  await tab.page.tap("#show-code");
  assert.match(await tab.program(), /get-mouse/);
});
