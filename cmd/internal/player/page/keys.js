// Keys and lines, on their way to the program or to a shortcut.

import { isCommand, modifiersOf } from "#player/desktop.js";
/** @import { Deck } from "#player/deck.js" */
/** @import { Parts } from "#player/markup.js" */

const controlKeys = new Map([["Enter", "\r"], ["Backspace", "\x7f"], ["Escape", "\x1b"]]);

/** What a terminal sends for each key after "ESC [", with no Shift, Alt or Control. */
const specialKeys = new Map(Object.entries({
  ArrowUp: "A", ArrowDown: "B", ArrowRight: "C", ArrowLeft: "D", Home: "H", End: "F",
  Insert: "2~", Delete: "3~", PageUp: "5~", PageDown: "6~",
  F1: "11~", F2: "12~", F3: "13~", F4: "14~", F5: "15~", F6: "17~", F7: "18~", F8: "19~", F9: "20~", F10: "21~", F11: "23~", F12: "24~",
}));

/** Safari says that an input method's last Enter is its own only by this key code. @param {KeyboardEvent} event */
const composing = event => event.isComposing || event.keyCode === 229;

/** Returns the bytes that a terminal would send, or "" for a key that is the browser's. @param {KeyboardEvent} event */
function terminalKey(event) {
  const { key, shiftKey, altKey, ctrlKey, metaKey } = event;
  if (metaKey || composing(event)) return "";
  const special = specialKeys.get(key);
  if (special) {
    const held = Number(shiftKey) + 2 * Number(altKey) + 4 * Number(ctrlKey);
    return `\x1b[${held ? `${special.slice(0, -1) || 1};${held + 1}${special.at(-1)}` : special}`;
  }
  // AltGr and a Mac's Option key type characters; other chords are the browser's.
  if (!event.getModifierState("AltGraph") && (ctrlKey || (altKey && /^\w+$/.test(key)))) return "";
  return controlKeys.get(key) ?? ([...key].length === 1 ? key : "");
}

/** Names a key for a shortcut, on any layout: by what it types if that is a Latin letter, a comma or a stop, and otherwise
 * by its place. Shift does not count as held where the layout needs it for those. @param {KeyboardEvent} event */
export function shortcutOf({ key, code, shiftKey }) {
  if (key === "," || key === ".") return { name: key, shifted: false };
  if (/^[a-z]$/i.test(key)) return { name: key.toLowerCase(), shifted: shiftKey };
  if (code === "Comma" || key === "<") return { name: ",", shifted: shiftKey };
  if (code === "Period" || key === ">") return { name: ".", shifted: shiftKey };
  return { name: /^Key/.test(code) && key > "\x7f" ? code.slice(3).toLowerCase() : key, shifted: shiftKey };
}

/** Returns the key that windows are to have, which may be Tab or a chord. The browser keeps its chords for reloading, the
 * address, zooming and its tools, and lets no page have those for tabs. @param {KeyboardEvent} event */
function desktopKey(event) {
  if (!isCommand(event)) return event.key === "Tab" ? "\t" : terminalKey(event);
  const special = specialKeys.get(event.key);
  if (special) return `\x1b[${special}`;
  const { name, shifted } = shortcutOf(event);
  if (name === "Backspace") return "\x7f";
  return /^[a-km-qs-z.,/;'[\]]$/.test(name) && !(shifted && /[cij]/.test(name)) ? name : "";
}

export class Keyboard {
  #parts;
  #deck;
  #shortcut;
  /** What was sent for each key that is down. @type {Map<string, string>} */
  #held = new Map();
  /** The key that last went down in the field. Another that repeats there is still held from a game. */
  #typing = "";

  /** @param {Parts} parts @param {Deck} deck @param {(event: KeyboardEvent) => boolean} shortcut reports whether the key was one */
  constructor(parts, deck, shortcut) {
    this.#parts = parts;
    this.#deck = deck;
    this.#shortcut = shortcut;
    const { root, answer } = parts;
    root.addEventListener("keydown", event => this.#press(event));
    // macOS sends no keyup for a key that is let go while Command is down.
    root.addEventListener("keyup", ({ key, code }) => key === "Meta" ? this.#releaseAll() : this.#release(code));
    root.addEventListener("focusout", () => this.#releaseAll());
    answer.addEventListener("keydown", event => this.#edit(event));
    answer.addEventListener("input", () => this.passOnText());
  }

  /** Whether a key that went to the program is still down, and would repeat into whatever had the focus next. */
  get busy() { return this.#held.size > 0; }

  /** Gives a key to the program, the control that has the focus, or a shortcut. @param {KeyboardEvent} event */
  #press(event) {
    const deck = this.#deck;
    if (this.isDesktops(event)) return this.#pressOnDesktop(event);
    const key = terminalKey(event);
    if (!key || this.#isControlsOwn(event, key)) return;
    // A key that the program had does not turn into a shortcut by being held past its end.
    const programs = deck.hasKeys || (event.repeat && this.#held.has(event.code));
    if (!programs && this.#shortcut(event)) return event.preventDefault();
    if (!programs && (!deck.following || /^F\d/.test(event.key))) return; // F5 still reloads
    event.preventDefault();
    if (!deck.following) return;
    this.#hold(event, key);
  }

  /** @param {KeyboardEvent} event @param {string} key */
  #hold(event, key) {
    if (this.#held.get(event.code) !== key) this.#release(event.code); // Shift has changed what it types
    this.#held.set(event.code, key);
    this.#deck.send({ type: "key", key, modifiers: modifiersOf(event) });
  }

  /** Whether a key is for the program's windows. @param {KeyboardEvent} event */
  isDesktops(event) {
    const { picture, answer } = this.#parts;
    return this.#deck.hasDesktop && (event.target === picture || event.target === answer) && desktopKey(event) !== "";
  }

  /** @param {KeyboardEvent} event */
  #pressOnDesktop(event) {
    const key = desktopKey(event);
    this.#deck.remark = "";
    if (!(isCommand(event) && key === "v")) event.preventDefault(); // that one brings the clipboard's text
    if (key === "\x1b" && event.shiftKey) this.#parts.pause.focus(); // since Tab does not lead out
    else this.#hold(event, key);
  }

  /** Whether a key is one that the element with the focus works by. @param {KeyboardEvent} event @param {string} sent */
  #isControlsOwn({ target, key }, sent) {
    const { answer, slider, speed, output, calls } = this.#parts;
    const { asking, hasKeys } = this.#deck;
    if (target === answer) return asking;
    if (key === " " || key === "Enter") return target instanceof HTMLButtonElement || target === speed;
    if (hasKeys && !asking) return false;
    if (target === speed || target === slider) return sent.startsWith("\x1b[") && (target === speed || !/Left|Right/.test(key));
    if (target === output && output.scrollWidth > output.clientWidth && /Left|Right/.test(key)) return true;
    return (target === output || target === calls) && /Up|Down/.test(key);
  }

  /** @param {string} code */
  #release(code) {
    const key = this.#held.get(code);
    if (key) this.#deck.send({ type: "release", key });
    this.#held.delete(code);
  }

  #releaseAll() {
    for (const code of this.#held.keys()) this.#release(code);
  }

  /** @param {string} key */
  #tap(key) {
    this.#deck.send({ type: "key", key });
    this.#deck.send({ type: "release", key });
  }

  /** @param {KeyboardEvent} event */
  #edit(event) {
    const { answer } = this.#parts;
    if (!event.repeat) this.#typing = event.code;
    if (!this.#deck.asking || composing(event)) return;
    if (event.code !== this.#typing) return event.preventDefault();
    if (event.key === "Backspace" && !answer.value && this.#deck.status.typed) this.#tap("\x7f");
    if (event.key !== "Enter") return;
    this.#deck.send({ type: "line", text: answer.value.replace(/[^\P{Cc}\t]/gu, "") });
    answer.value = "";
  }

  /** Sends what is in the field as keys, unless it is for a line. A phone's keyboard gives text, and not the keys that made it. */
  passOnText() {
    const { answer } = this.#parts;
    const { asking, live, following } = this.#deck;
    if (asking || !answer.value || (live && !following)) return;
    if (following) for (const key of answer.value) this.#tap(key);
    answer.value = "";
  }
}
