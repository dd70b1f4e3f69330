// A turnkey page: the player, and one program that starts at once. Package webapp says how the page carries it.

import { mountPlayer } from "#player/player.js";
import { bytesOf } from "#player/protocol.js";
import { byId } from "./dom.ts";
import { Machine } from "./machine.ts";
import type { Program } from "./messages.ts";
import { complain, dismissNotice } from "./notice.ts";
import { offerOwn, warnOfUnsaved } from "./own.ts";
import { loadRuntime } from "./runtime.ts";
import { Shelf } from "./shelf.ts";

const player = mountPlayer(byId("player", HTMLElement));
const [again, stop] = [byId("again", HTMLButtonElement), byId("stop", HTMLButtonElement)];
byId("title", HTMLElement).parentElement?.append(byId("commands", HTMLElement));

/** The data blocks come last in the page, so they are what a download that failed would lack. */
const whole = document.getElementById("end") !== null;
const block = (id: string) => (whole ? byId(id, HTMLScriptElement).text : "");

async function unpack(): Promise<Response> {
  if (!whole) throw new Error("this file has been cut short");
  return new Response(bytesOf(block("runtime")));
}

const program = block("program");
const runtime = loadRuntime(unpack);

// All pages on a disk or a site may share one storage, so each keeps its files under its own path.
const shelf = await Shelf.open(`neonforth page ${location.pathname}`);
const own = byId("own", HTMLButtonElement);
const showOwn = () => {
  own.hidden = shelf.files.size === 0;
};
own.onclick = () => offerOwn(shelf, undefined, showOwn);
shelf.addEventListener("change", showOwn);
showOwn();
warnOfUnsaved(shelf);

const machine = new Machine(runtime, player, {
  files: () => shelf.files,
  wrote: (changes) => shelf.apply(changes),
  done() {
    stop.ariaDisabled = "true";
  },
  trouble: complain,
});
machine.follow(shelf);

function run() {
  dismissNotice();
  stop.ariaDisabled = "false";
  machine.send("run", program);
}

/** Both buttons end the program, and its documents with it. The keys go back to it, or Space would press them again. */
const ending = (act: () => void) => () => {
  if (player.mayReplace()) act();
  player.focus();
};
again.onclick = ending(run);
stop.onclick = ending(() => machine.send("stop"));
byId("chooser", HTMLDialogElement).addEventListener("close", () => player.focus());
run();
player.focus();
if (whole) document.title = (JSON.parse(program) as Program).title;
