// The playground: the editor, the prompt and the player, and the buttons above them.

import { shortcutOf } from "#player/keys.js";
import { counted, download } from "#player/markup.js";
import { mountPlayer } from "#player/player.js";
import type { Site } from "#player/protocol.js";
import { Checker } from "./checker.ts";
import { wireDivider } from "./divider.ts";
import { byId, hasFingers, reasonOf } from "./dom.ts";
import { isForth, stored } from "./files.ts";
import { Glossary } from "./glossary.ts";
import { Machine } from "./machine.ts";
import type { Mark, Outcome, Program } from "./messages.ts";
import { migrate } from "./migrate.ts";
import { complain, dismissNotice, stand } from "./notice.ts";
import { downloadFile, warnOfUnsaved } from "./own.ts";
import { Prompt } from "./prompt.ts";
import { loadRuntime } from "./runtime.ts";
import { share } from "./sharer.ts";
import { Shelf } from "./shelf.ts";
import { Workbench } from "./workbench.ts";

const glossary = new Glossary();
const compiled = loadRuntime((again) => fetch(byId("runtime", HTMLLinkElement).href, again ? { cache: "reload" } : {}));
const runtime = () => compiled().then((module) => glossary.learn(module));
const shelf = await Shelf.open("neonforth");
warnOfUnsaved(shelf);
await migrate(shelf);

const prompt = new Prompt(glossary, enterLine, stop);
const player = mountPlayer(byId("player", HTMLElement), { prompt: prompt.dom, keyboardNeeded: lendKeyboard });
const workbench = new Workbench(shelf, glossary, {
  opened: () => showPane("code"),
  changed: () => checker.soon(),
  choseExample: runAfresh,
});
const checker = new Checker(
  runtime,
  () => [openProgram(), workbench.files],
  (marks) => workbench.editor.markProblems(isForth(workbench.file.name) ? inOpenFile(marks) : []),
);
const machine = new Machine(runtime, player, {
  files: () => workbench.files,
  wrote: (changes) => shelf.apply(changes),
  done: finish,
  forced: () =>
    complain("the program did not stop, so neonforth was ended, and its definitions are gone. Run brings back the program's"),
  handlingChanged: () => setBusy(busy),
  trouble: complain,
});
machine.follow(shelf);

let busy = false;
/** Where the latest job was started, which has the keyboard unless the program needs it. */
let origin: { focus(): void } | undefined;
/** Whether the user has typed in the editor since then, so that the focus must stay put. */
let typed = false;
/** What has been entered at the prompt and is still to run: the rest of a paste, and then whole entries. */
let pasted: string[] = [];
let entered: string[] = [];
let runName = "neonforth";

/** On a narrow screen only one of the two is in sight. */
function showPane(pane: "code" | "result") {
  document.body.dataset.pane = pane;
  for (const name of ["code", "result"]) byId(`show-${name}`, HTMLElement).ariaPressed = String(name === pane);
}

function openProgram(): Program {
  const { name } = workbench.file;
  return { title: name, steps: [{ file: name }] };
}

function inOpenFile(marks: Mark[]): Mark[] {
  return marks.filter(({ file }) => workbench.shows(file));
}

function load(program: Program) {
  runName = program.title.replace(/\.[^.]*$/, "");
  machine.send("load", JSON.stringify(program));
}

const loadNothing = () => load({ title: "neonforth", steps: [] });

function setBusy(now: boolean) {
  busy = now;
  document.body.classList.toggle("busy", busy);
  byId("stop", HTMLElement).ariaDisabled = String(!busy && !machine.handling);
  stand(
    "line-waits",
    busy && entered.length > 0 ? "The prompt's line will run when the program ends, or when you press Stop." : undefined,
  );
}

function begin(from: { focus(): void }) {
  [origin, typed] = [from, false];
  setBusy(true);
}

function run() {
  showPane("result");
  [pasted, entered] = [[], []];
  workbench.editor.mark([]);
  begin(workbench.editor);
  load(openProgram());
}

function runAfresh() {
  if (!player.mayReplace()) return;
  dismissNotice();
  run();
}

function stop() {
  pasted = [];
  if (busy || machine.handling) machine.send("stop");
}

function enterLine(text: string) {
  entered.push(text);
  player.resume();
  if (busy) setBusy(true);
  else runNextLine();
}

function runNextLine() {
  if (pasted.length === 0) pasted = entered.shift()?.split("\n") ?? [];
  const line = pasted.shift();
  if (line === undefined) return setBusy(false);
  if (!machine.alive) loadNothing();
  begin(prompt);
  machine.send("line", line);
}

function finish(outcome?: Outcome) {
  const marks = outcome?.marks ?? [];
  glossary.added = outcome?.entries ?? [];
  prompt.unfinished = outcome?.unfinished ?? false;
  if (busy) workbench.editor.mark(inOpenFile(marks));
  if (!outcome || marks.length > 0) pasted = [];
  if (!outcome) entered = [];
  runNextLine();
}

/** The user may have gone elsewhere by the time it is given back, even to the prompt, which is inside the player. */
function lendKeyboard(needed: boolean) {
  const active = document.activeElement;
  if (needed && !typed) player.focus();
  if (!needed && active?.closest("#player, body:not(:focus-within)") && !prompt.dom.contains(active)) origin?.focus();
}

async function makeGIF() {
  const button = byId("gif", HTMLButtonElement);
  if (button.ariaBusy) return;
  const [name, dropped] = [`${runName}.gif`, player.dropped];
  button.ariaBusy = "true";
  stand("making-gif", "Making the GIF…");
  try {
    download(name, await machine.gif());
    if (dropped) complain(`the run was too long to keep, so ${name} lacks its first ${counted(dropped)} frames`);
  } catch (error) {
    complain(`there is no GIF: ${reasonOf(error)}`);
  } finally {
    button.ariaBusy = null;
    stand("making-gif");
  }
}

function shareProgram() {
  const { file } = workbench;
  const others = [...shelf.files.keys()].filter((name) => name !== file.name);
  void share(file, others);
}

const picker = byId("picker", HTMLInputElement);
picker.onchange = () => {
  void workbench.addFiles([...(picker.files ?? [])]);
  picker.value = "";
};

/** Each button, its action, and the key that does the same with Ctrl or Command. */
const actions: [id: string, act: () => void, key?: string][] = [
  ["run", runAfresh, "Enter"],
  ["stop", stop, "."],
  ["examples", () => workbench.chooseExample()],
  ["own", () => workbench.chooseOwn()],
  ["new", () => workbench.addEmpty()],
  ["open", () => picker.click(), "o"],
  ["save-file", () => downloadFile(stored(workbench.file)), "s"],
  ["share", shareProgram],
  ["gif", () => void makeGIF()],
  ["show-code", () => showPane("code")],
  ["show-result", () => showPane("result")],
];
for (const [id, act] of actions) {
  byId(id, HTMLButtonElement).onclick = () => {
    byId("menu", HTMLElement).togglePopover(false);
    act();
  };
}

function onKey(event: KeyboardEvent) {
  const { name, shifted } = shortcutOf(event);
  const chord = (event.ctrlKey || event.metaKey) && !event.altKey && !shifted;
  const act = chord && !player.takes(event) ? actions.find(([, , key]) => key === name)?.[1] : undefined;
  if (!act) return;
  event.preventDefault();
  event.stopPropagation();
  act();
}
addEventListener("keydown", onKey, { capture: true });
byId("code", HTMLElement).addEventListener("beforeinput", () => {
  typed = true;
});

byId("player", HTMLElement).addEventListener("sourceclick", (event) => {
  const { file, line, token, after } = (event as CustomEvent<Site>).detail;
  if (!workbench.shows(file) && !workbench.open(file)) return;
  showPane("code");
  workbench.editor.reveal(line, token, after);
});

// A file that is dropped anywhere is opened, and is neither pasted into the editor nor shown in place of the page.
for (const type of ["dragover", "drop"] as const) {
  const take = (event: DragEvent) => {
    if (!event.dataTransfer?.types.includes("Files")) return;
    event.preventDefault();
    event.stopPropagation();
    if (type === "drop") void workbench.addFiles([...event.dataTransfer.files]);
  };
  addEventListener(type, take, { capture: true });
}

if (/Mac|iPhone|iPad/.test(navigator.userAgent)) {
  for (const key of document.querySelectorAll("kbd.chord")) key.textContent = "⌘";
}

wireDivider(byId("divider", HTMLElement));
addEventListener("hashchange", () => void workbench.addLinked());
if (workbench.reopen() && !location.hash) run();
else loadNothing();
void workbench.addLinked();
if (!hasFingers()) workbench.editor.focus();
