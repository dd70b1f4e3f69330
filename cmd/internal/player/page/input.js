// The mouse, fingers, keys and lines, on their way to the program.

/** @import { Deck } from "./deck.js" */
/** @import { Parts } from "./markup.js" */

const controlKeys = new Map([["Enter", "\r"], ["Backspace", "\x7f"], ["Escape", "\x1b"]]);

/** What a terminal sends for each key after "ESC [", with no Shift, Alt or Control. */
const specialKeys = new Map(Object.entries({
  ArrowUp: "A", ArrowDown: "B", ArrowRight: "C", ArrowLeft: "D", Home: "H", End: "F",
  Insert: "2~", Delete: "3~", PageUp: "5~", PageDown: "6~",
  F1: "11~", F2: "12~", F3: "13~", F4: "14~", F5: "15~", F6: "17~", F7: "18~", F8: "19~", F9: "20~", F10: "21~", F11: "23~", F12: "24~",
}));

/** Returns the bytes that a terminal would send, or "" for a key that is the browser's. @param {KeyboardEvent} event */
function terminalKey(event) {
  const { key, shiftKey, altKey, ctrlKey, metaKey } = event;
  if (metaKey || event.isComposing) return "";
  const special = specialKeys.get(key);
  if (special) {
    const held = Number(shiftKey) + 2 * Number(altKey) + 4 * Number(ctrlKey);
    return `\x1b[${held ? `${special.slice(0, -1) || 1};${held + 1}${special.at(-1)}` : special}`;
  }
  // AltGr and a Mac's Option key type characters; other chords are the browser's.
  if (!event.getModifierState("AltGraph") && (ctrlKey || (altKey && /^\w+$/.test(key)))) return "";
  return controlKeys.get(key) ?? ([...key].length === 1 ? key : "");
}

/** Gives each key to the program, the control that has the focus, or a shortcut.
 * @param {Parts} parts @param {Deck} deck @param {(event: KeyboardEvent) => boolean} shortcut reports whether the key was one */
export function listenToKeys({ root, picture, answer, output, calls }, deck, shortcut) {
  /** What was sent for each key that is down. @type {Map<string, string>} */
  const held = new Map();
  /** @param {string} code */
  const release = code => {
    const key = held.get(code);
    if (key) deck.send({ type: "release", key });
    held.delete(code);
  };
  /** @param {string} key */
  const tap = key => {
    deck.send({ type: "key", key });
    deck.send({ type: "release", key });
  };

  root.addEventListener("keydown", event => {
    const { target } = event;
    const key = terminalKey(event);
    if (!key || (target === answer && deck.status.wantsLine)) return;
    const onPicture = target === picture || target === root || target === answer;
    const onPane = target === output || target === calls;
    const presses = (target instanceof HTMLButtonElement || target instanceof HTMLSelectElement) && (key === " " || key === "\r");
    // A paused program leaves the controls their keys, so that they can be worked with no mouse.
    const programs = deck.following && deck.status.wantsKeys && (onPicture || !deck.status.paused);
    const moves = !onPicture && !(target instanceof HTMLButtonElement) && key.startsWith("\x1b[");
    if (presses || (moves && (!programs || (onPane && deck.status.wantsLine)))) return;
    if (!programs && shortcut(event)) return event.preventDefault();
    if (!deck.following || (!programs && /^F\d/.test(event.key))) return; // F5 still reloads
    event.preventDefault();
    if (held.get(event.code) !== key) release(event.code); // Shift has changed what it types
    held.set(event.code, key);
    deck.send({ type: "key", key });
  });
  root.addEventListener("keyup", ({ code }) => release(code));
  root.addEventListener("focusout", () => [...held.keys()].forEach(release));

  answer.addEventListener("keydown", ({ key, isComposing }) => {
    if (!deck.status.wantsLine || isComposing) return;
    if (key === "Backspace" && !answer.value && deck.status.typed) tap("\x7f");
    if (key !== "Enter") return;
    deck.send({ type: "line", text: answer.value.replace(/[^\P{Cc}\t]/gu, "") });
    answer.value = "";
  });
  // A phone's keyboard gives text, and does not say which keys made it.
  answer.addEventListener("input", () => {
    if (deck.status.wantsLine) return;
    for (const key of answer.value) tap(key);
    answer.value = "";
  });
}

/** Sends the mouse, or the first finger. @param {Parts} parts @param {Deck} deck */
export function listenToPointer({ picture }, deck) {
  let last = { x: 0, y: 0, on: false };
  /** @param {number} offset @param {number} shown @param {number} size */
  const pixel = (offset, shown, size) => Math.max(-32767, Math.min(32767, Math.floor(offset * size / shown) || 0));
  /** @param {PointerEvent} event */
  const report = event => {
    if (!event.isPrimary || !(deck.following || last.on)) return;
    const box = picture.getBoundingClientRect();
    last = event.type === "pointercancel" ? { ...last, on: false } : {
      x: pixel(event.clientX - box.left, box.width, picture.width),
      y: pixel(event.clientY - box.top, box.height, picture.height),
      on: Boolean(event.buttons & 1),
    };
    deck.send({ type: "mouse", ...last, finger: event.pointerType !== "mouse" });
  };
  picture.onpointermove = picture.onpointerup = picture.onpointercancel = report;
  picture.onpointerdown = event => {
    picture.focus({ preventScroll: true });
    picture.setPointerCapture(event.pointerId); // a drag may end outside
    report(event);
  };
}
