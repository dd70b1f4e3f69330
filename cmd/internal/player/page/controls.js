// The buttons, the slider and their keys, and the words that say what is going on.

import { counted, element, setText, speeds } from "./markup.js";
/** @import { Deck } from "./deck.js" */
/** @import { Parts } from "./markup.js" */

/** Wires the controls, and returns what tries a key as a shortcut.
 * @param {Parts} parts @param {Deck} deck @param {() => void} save */
export function wireControls(parts, deck, save) {
  const { root, slider, speed, picture } = parts;
  /** A phone may have no full screen to give, and then the player fills the page. @param {boolean} on */
  const fill = on => {
    root.classList.toggle("full", on);
    if (on && document.fullscreenEnabled) root.requestFullscreen().catch(() => {});
    if (!on && document.fullscreenElement === root) void document.exitFullscreen();
  };
  root.addEventListener("fullscreenchange", () => root.classList.toggle("full", document.fullscreenElement === root));
  /** @param {number} steps */
  const changeSpeed = steps => deck.setSpeed(speeds[speeds.indexOf(deck.speed) + steps] ?? deck.speed);

  /** Each action, with its button and its keys. It must ask the deck whether it applies: a button looks as it did at the last refresh.
   * @type {[HTMLElement | null, string[], (frames: number) => void][]} */
  const actions = [
    [parts.pause, [" "], () => deck.toggle()],
    [parts.back, ["ArrowLeft", ","], frames => deck.step(-frames)],
    [parts.step, ["ArrowRight", "."], frames => deck.step(frames)],
    [parts.first, ["Home"], () => deck.seek(deck.film.first)],
    [parts.last, ["End"], () => deck.seek(Infinity)],
    [parts.hurry, ["q", "Q"], () => deck.hurry()],
    [parts.loop, ["l"], () => { deck.looping = !deck.looping; }],
    [parts.save, ["s"], () => deck.position && save()],
    [parts.details, ["c"], () => root.classList.toggle("bare")],
    [parts.full, ["f"], () => fill(!root.classList.contains("full"))],
    [null, ["Escape"], () => fill(false)],
    [null, ["-"], () => changeSpeed(-1)],
    [null, ["+", "="], () => changeSpeed(1)],
  ];
  for (const [control, , act] of actions) {
    control?.addEventListener("click", ({ detail }) => {
      act(1);
      if (detail) focusProgram(parts); // the mouse hands the keyboard back
    });
  }
  slider.oninput = () => deck.seek(slider.valueAsNumber);
  slider.onpointerup = () => picture.focus({ preventScroll: true });
  let pointed = false;
  speed.onpointerdown = () => { pointed = true; };
  speed.onblur = () => { pointed = false; };
  speed.onchange = () => {
    deck.setSpeed(Number(speed.value));
    if (pointed) focusProgram(parts);
  };

  return (/** @type {KeyboardEvent} */ { key, shiftKey, altKey, repeat }) => {
    const [control, , act] = actions.find(([, keys]) => keys.includes(key) && !altKey) ?? [];
    if (!repeat || control === parts.back || control === parts.step) act?.(shiftKey ? 10 : 1);
    return Boolean(act);
  };
}

/** Puts the focus where keys go to the program. @param {Parts} parts */
export function focusProgram({ root, picture, answer }) {
  const target = root.classList.contains("asking") ? answer : root.classList.contains("wordy") ? root : picture;
  target.focus({ preventScroll: true });
}

/** Returns the name of the state, and its kind for the style sheet. @param {Deck} deck @returns {[string, string]} */
function stateOf({ status, lost, replaying, live, atEnd }) {
  if (replaying) return ["Playing", "going"];
  if (!atEnd) return ["Paused", "held"];
  if (status.fault) return status.fault.interrupted ? ["Interrupted", "held"] : ["Failed", "failed"];
  if (status.ended) return ["Ended", "over"];
  if (lost) return [lost, "failed"];
  if (!live) return [status.idle ? "At the prompt" : "Connecting", "over"];
  if (status.paused) return ["Paused", "held"];
  if (status.waiting) return [status.wantsLine ? "Waiting for an answer" : "Waiting for input", "asking"];
  return [status.hurried ? "Finishing" : "Live", "going"];
}

/** Returns the hint, with each key in brackets. @param {Deck} deck @param {boolean} muted */
function hintOf({ film, status, following, live, lost }, muted) {
  if (muted) return "Click anywhere to allow sound.";
  if (following && status.wantsLine) return "Type the answer and press [Enter]";
  if (following && status.wantsKeys) return "The program is reading keys. [Tab] leads to the controls.";
  const again = status.reruns && !live && !lost ? "Save the program to run it again.\u2003" : "";
  if (film.frames.length < (live ? 1 : 2)) return again;
  return `${again}[Space] play or pause [←][→] step ${live ? "[q] finish quickly " : ""}[-][+] speed [l] loop [f] full screen`;
}

/** @param {Parts} parts @param {Deck} deck @param {boolean} muted */
export function showControls(parts, deck, muted) {
  const { film, status, position, live, atEnd, playing } = deck;
  const [state, kind] = stateOf(deck);
  setText(parts.title, status.title || "neonforth");
  setText(parts.state, state);
  parts.state.className = kind;

  const counter = !position ? "No frame" : `Frame ${counted(position)}${deck.following ? "" : ` of ${counted(film.last)}`}`;
  setText(parts.counter, counter);
  setText(parts.dropped, film.first > 1 ? `The first ${counted(film.first - 1)} frames were dropped to save memory.` : "");
  Object.assign(parts.slider, { min: film.first, max: film.last, value: position, ariaValueText: counter });
  parts.root.style.setProperty("--played", String((position - film.first) / (film.last - film.first) || 0));
  if (parts.speed.value !== String(deck.speed)) parts.speed.value = String(deck.speed);

  parts.pause.ariaLabel = playing ? "Pause" : atEnd && !live ? "Play again" : "Play";
  parts.pause.title = `${parts.pause.ariaLabel} (Space)`;
  parts.pause.classList.toggle("playing", playing);
  parts.hurry.ariaPressed = String(live && status.hurried);
  parts.hurry.hidden = status.ended || Boolean(deck.lost);
  parts.loop.ariaPressed = String(deck.looping);
  parts.details.ariaPressed = String(!parts.root.classList.contains("bare"));
  parts.full.ariaPressed = String(parts.root.classList.contains("full"));
  // A control that is truly disabled would lose the focus, and the keys with it.
  parts.first.ariaDisabled = parts.back.ariaDisabled = String(position === film.first);
  parts.pause.ariaDisabled = String(!deck.canPlay);
  parts.step.ariaDisabled = String(atEnd && !live);
  parts.last.ariaDisabled = String(atEnd);
  parts.hurry.ariaDisabled = String(!live);
  parts.save.ariaDisabled = String(!position);

  const hint = hintOf(deck, muted);
  if (parts.hint.dataset.text !== hint) {
    parts.hint.dataset.text = hint;
    parts.hint.className = muted ? "" : "keys";
    parts.hint.replaceChildren(...hint.split(/[[\]]/).map((text, i) => element(i % 2 ? "kbd" : "span", "", text)));
  }
}
