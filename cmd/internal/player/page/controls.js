// The buttons, the slider and their keys, and the words that say what is going on.

import { shortcutOf } from "#player/keys.js";
import { counted, element, setText, speeds } from "#player/markup.js";
/** @import { Deck } from "#player/deck.js" */
/** @import { Layout } from "#player/layout.js" */
/** @import { Parts } from "#player/markup.js" */

/** Wires the controls, and returns what tries a key as a shortcut.
 * @param {Parts} parts @param {Deck} deck @param {Layout} layout @param {() => void} save */
export function wireControls(parts, deck, layout, save) {
  const { slider, speed, picture } = parts;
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
    [parts.hurry, ["q"], () => deck.hurry()],
    [parts.loop, ["l"], () => { deck.looping = !deck.looping; }],
    [parts.save, ["s"], save],
    [parts.details, ["c"], () => layout.togglePanes()],
    [parts.full, ["f"], () => { layout.full = !layout.full; }],
    [null, ["Escape"], () => { layout.full = false; }],
    [null, ["-"], () => changeSpeed(-1)],
    [null, ["+", "="], () => changeSpeed(1)],
  ];
  for (const [control, , act] of actions) {
    control?.addEventListener("click", ({ detail }) => {
      act(1);
      if (detail) layout.focusProgram(); // the mouse hands the keyboard back
    });
  }
  slider.oninput = () => deck.seek(slider.valueAsNumber);
  slider.onpointerup = () => picture.focus({ preventScroll: true });
  let pointed = false;
  speed.onpointerdown = () => { pointed = true; };
  speed.onblur = () => { pointed = false; };
  speed.onchange = () => {
    deck.setSpeed(Number(speed.value));
    if (pointed) layout.focusProgram();
  };

  return (/** @type {KeyboardEvent} */ event) => {
    const { name, shifted } = shortcutOf(event);
    const [control, , act] = actions.find(([, keys]) => keys.includes(name) && !event.altKey) ?? [];
    if (!event.repeat || control === parts.back || control === parts.step) act?.(shifted ? 10 : 1);
    return Boolean(act);
  };
}

/** Returns the name of the state, and its kind for the style sheet. @param {Deck} deck @returns {[string, string]} */
function stateOf({ status, lost, replaying, live, atEnd }) {
  if (replaying) return ["Playing", "going"];
  if (!atEnd) return ["Paused", "held"];
  if (status.fault) return status.fault.interrupted ? ["Interrupted", "held"] : ["Failed", "failed"];
  if (status.ended) return ["Ended", "over"];
  if (lost) return [lost, "failed"];
  if (!live || status.idle) return [status.idle ? "At the prompt" : "Connecting", "over"];
  if (status.paused) return ["Paused", "held"];
  if (status.waiting) return [status.wantsLine ? "Waiting for an answer" : "Waiting for input", "asking"];
  return [status.hurried ? "Finishing" : "Live", "going"];
}

/** Returns the hint, with each key in brackets. @param {Deck} deck @param {boolean} muted */
function hintOf({ film, status, following, live, lost, hasKeys, hasDesktop, remark }, muted) {
  if (remark) return remark;
  if (muted) return "Click anywhere to allow sound.";
  if (following && status.wantsLine) return "Type the answer and press [Enter]";
  if (hasDesktop) return "[Ctrl] is the Command key. [F10] opens the menus, and [Shift][Esc] leads to these controls.";
  if (hasKeys) return "The program is reading keys. Pause takes them back, and [Tab] leads there.";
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
  setText(parts.dropped, film.first > 1 && !atEnd ? `The first ${counted(film.first - 1)} frames were dropped to save memory.` : "");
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
