// A turnkey page: the player, and one program that starts at once. Package webapp says how the page carries it.

import { mountPlayer } from "../../internal/player/page/player.js";
import { bytesOf } from "../../internal/player/page/protocol.js";
import { byId } from "./dom.ts";
import { compileRuntime, Machine } from "./machine.ts";
import type { Program } from "./messages.ts";
import { dismissNotice, notify } from "./notice.ts";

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
const machine = new Machine(compileRuntime(unpack()), player, {
  done() {
    stop.ariaDisabled = "true";
  },
  trouble: (message) => notify(message, "trouble"),
});

function run() {
  dismissNotice();
  stop.ariaDisabled = "false";
  machine.send("run", program);
  player.focus();
}

again.onclick = run;
stop.onclick = () => machine.send("stop");
run();
if (whole) document.title = (JSON.parse(program) as Program).title;
