// The playground: the editor, the prompt and the player, and the buttons above them.

import { mountPlayer } from "../../internal/player/page/player.js";
import type { Site } from "../../internal/player/page/protocol.js";
import { Checker } from "./checker.ts";
import { wireDivider } from "./divider.ts";
import { byId, download, hasFingers } from "./dom.ts";
import { Glossary } from "./glossary.ts";
import { compileRuntime, Machine } from "./machine.ts";
import type { Mark, Outcome, Program } from "./messages.ts";
import { dismissNotice, notify } from "./notice.ts";
import { Prompt } from "./prompt.ts";
import { Workbench } from "./workbench.ts";

const runtime = compileRuntime(fetch(byId("runtime", HTMLLinkElement).href));
const glossary = new Glossary();
const player = mountPlayer(byId("player", HTMLElement));
const workbench = new Workbench(glossary, {
  opened: () => showPane("code"),
  changed: () => checker.soon(),
  choseExample: runAfresh,
});
const checker = new Checker(runtime, openProgram, (marks) => workbench.editor.markProblems(inOpenFile(marks)));
const prompt = new Prompt(glossary, enterLine, stop);
const gifButton = byId("gif", HTMLButtonElement);
byId("output", HTMLElement).parentElement?.append(prompt.dom);

/** What is running: who asked for it, and whether the user has typed since, so that the focus must stay put. */
let job: { origin: { focus(): void }; typed: boolean; tookFocus: boolean } | undefined;
/** The lines of a paste into the prompt that are still to run. */
let pasted: string[] = [];
let runName = "neonforth";

const machine = new Machine(runtime, player, {
  words(entries) {
    glossary.builtIn = entries;
  },
  wantsInput() {
    if (!job || job.typed) return;
    job.tookFocus = true;
    requestAnimationFrame(() => player.focus()); // by when the player has laid itself out for it
  },
  done: finish,
  gif(file) {
    gifButton.ariaBusy = null;
    dismissNotice();
    download(`${runName}.gif`, file);
  },
  trouble(message) {
    gifButton.ariaBusy = null;
    notify(`${message[0].toUpperCase()}${message.slice(1)}.`.replace("Neonforth", "neonforth"), "trouble");
  },
});

/** On a narrow screen only one of the two is in sight. */
function showPane(pane: "code" | "result") {
  document.body.dataset.pane = pane;
  for (const name of ["code", "result"]) byId(`show-${name}`, HTMLElement).ariaPressed = String(name === pane);
}

function openProgram(): Program {
  const { name } = workbench.file;
  return { title: name, steps: [{ file: name }], data: workbench.files };
}

function inOpenFile(marks: Mark[]): Mark[] {
  return marks.filter(({ file }) => file === workbench.file.name);
}

function load(program: Program) {
  runName = program.title.replace(/\.[^.]*$/, "");
  machine.send("load", JSON.stringify(program));
}

const loadNothing = () => load({ title: "neonforth", steps: [] });

function setJob(origin?: { focus(): void }) {
  job = origin && { origin, typed: false, tookFocus: false };
  document.body.classList.toggle("busy", Boolean(job));
  byId("stop", HTMLElement).ariaDisabled = String(!job);
}

function run() {
  showPane("result");
  pasted = [];
  workbench.editor.mark([]);
  setJob(workbench.editor);
  load(openProgram());
}

function runAfresh() {
  dismissNotice();
  run();
}

function stop() {
  pasted = [];
  if (job) machine.send("stop");
}

function enterLine(text: string): boolean {
  if (job) {
    notify("The program is still running. Stop it, or wait until it ends.");
    return false;
  }
  if (!machine.alive) loadNothing();
  const [line, ...rest] = text.split("\n");
  pasted = rest;
  setJob(prompt);
  machine.send("line", JSON.stringify({ text: line, data: workbench.files }));
  return true;
}

function finish(outcome?: Outcome) {
  const { origin, tookFocus } = job ?? {};
  setJob();
  const marks = outcome?.marks ?? [];
  glossary.added = outcome?.entries ?? [];
  prompt.unfinished = outcome?.unfinished ?? false;
  if (origin) workbench.editor.mark(inOpenFile(marks));
  if (!outcome) gifButton.ariaBusy = null;
  if (tookFocus) requestAnimationFrame(() => giveFocusBack(origin));
  if (outcome && marks.length === 0 && pasted.length > 0) enterLine(pasted.join("\n"));
}

/** The user may have gone elsewhere by now, even to the prompt, which is inside the player. */
function giveFocusBack(origin?: { focus(): void }) {
  const active = document.activeElement;
  if (active?.closest("#player, body:not(:focus-within)") && !prompt.dom.contains(active)) origin?.focus();
}

function makeGIF() {
  if (gifButton.ariaBusy) return;
  if (!machine.alive) return notify("There is no GIF: run the program first.", "trouble");
  gifButton.ariaBusy = "true";
  notify("Making the GIF…");
  machine.send("gif");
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
  ["new", () => workbench.add({ name: "program.nf", text: "" })],
  ["open", () => picker.click(), "o"],
  ["save-file", () => workbench.save(), "s"],
  ["share", () => void workbench.share()],
  ["gif", makeGIF],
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
  const chord = (event.ctrlKey || event.metaKey) && !event.altKey && !event.shiftKey;
  const act = chord ? actions.find(([, , key]) => key === event.key)?.[1] : undefined;
  if (!act) return;
  event.preventDefault();
  event.stopPropagation();
  act();
}
addEventListener("keydown", onKey, { capture: true });
byId("code", HTMLElement).addEventListener("beforeinput", () => {
  if (job) job.typed = true;
});

byId("player", HTMLElement).addEventListener("sourceclick", (event) => {
  const { file, line, token, after } = (event as CustomEvent<Site>).detail;
  if (file !== workbench.file.name) return;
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
