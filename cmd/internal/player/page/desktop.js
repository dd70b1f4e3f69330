// What a program with windows needs besides plain keys and the mouse: chords, the wheel and the clipboard.

/** @import { Deck } from "#player/deck.js" */
/** @import { Parts } from "#player/markup.js" */
/** @import { Update } from "#player/protocol.js" */

const longestPaste = 1 << 20; // characters
const wheelStep = 16; // pixels
const [command, shift, capsLock, option] = [256, 512, 1024, 2048];

/** The modifiers as a Macintosh has them. Ctrl is Command too, unless it is a part of AltGr. @param {KeyboardEvent | MouseEvent} event */
export function modifiersOf(event) {
  const commanding = event.metaKey || (event.ctrlKey && !event.altKey && !event.getModifierState("AltGraph"));
  return (commanding ? command : 0) + (event.shiftKey ? shift : 0) + (event.getModifierState("CapsLock") ? capsLock : 0) + (event.altKey ? option : 0);
}

/** @param {KeyboardEvent} event */
export const isCommand = event => (modifiersOf(event) & command) !== 0;

/** Counts presses that come quickly in one place. A browser does not, for pointer events. */
export class Clicks {
  #last = { time: -Infinity, x: 0, y: 0, count: 0 };

  /** @param {PointerEvent} press */
  count({ timeStamp: time, clientX: x, clientY: y, pointerType }) {
    const last = this.#last;
    const again = time - last.time < 500 && Math.hypot(x - last.x, y - last.y) < (pointerType === "mouse" ? 5 : 12);
    this.#last = { time, x, y, count: again ? (last.count % 3) + 1 : 1 };
    return this.#last.count;
  }
}

/** Sends the wheel in whole steps, and a sideways turn as one with Shift.
 * @param {Parts} parts @param {Deck} deck @param {(event: MouseEvent) => { x: number, y: number }} placeOf */
export function listenToWheel({ picture }, deck, placeOf) {
  let rest = 0;
  picture.addEventListener("wheel", event => {
    if (!deck.hasDesktop || event.ctrlKey) return; // that zooms the page
    event.preventDefault();
    const sideways = Math.abs(event.deltaX) > Math.abs(event.deltaY);
    rest += (sideways ? event.deltaX : event.deltaY) * (event.deltaMode ? wheelStep : 0.5);
    const amount = Math.max(-4096, Math.min(4096, rest - (rest % wheelStep)));
    rest %= wheelStep;
    if (amount) deck.send({ type: "wheel", ...placeOf(event), amount, modifiers: modifiersOf(event) | (sideways ? shift : 0) });
  }, { passive: false });
}

/** The browser's clipboard. A program reaches it only just after the user has pressed something. */
export class Clipboard {
  #deck;
  /** What came with the user's own Ctrl-V, which needs no permission. @type {string | null} */
  #offered = null;
  #pasteKey = false;
  /** Whether the program's last copy is newer than what the browser has. */
  #unwritten = false;
  /** @type {Promise<void>} */
  #writing = Promise.resolve();

  /** @param {Parts} parts @param {Deck} deck */
  constructor({ root, picture, answer }, deck) {
    this.#deck = deck;
    document.addEventListener("paste", event => {
      if (!deck.hasDesktop || ![picture, answer].some(part => part === document.activeElement)) return;
      event.preventDefault();
      const byKey = this.#pasteKey;
      this.#pasteKey = false;
      this.#offered = event.clipboardData?.getData("text/plain") ?? "";
      if (byKey) return; // and otherwise it is from the browser's own menu
      deck.send({ type: "key", key: "v", modifiers: command });
      deck.send({ type: "release", key: "v" });
    });
    root.addEventListener("keydown", event => { this.#pasteKey = isCommand(event); }, { capture: true });
    root.addEventListener("pointerdown", () => { this.#pasteKey = false; this.#offered = null; });
    addEventListener("blur", () => { this.#unwritten = false; this.#offered = null; });
  }

  /** @param {Update} update */
  obey({ copy, paste }) {
    if (copy) this.#writing = this.#write(copy);
    if (paste) void this.#read().then(text => this.#answer(text));
  }

  get #allowed() { return navigator.userActivation?.isActive && navigator.clipboard; }

  /** @param {string} text */
  async #write(text) {
    this.#offered = null;
    this.#unwritten = true;
    if (!this.#allowed) return;
    await navigator.clipboard.writeText(text).then(() => { this.#unwritten = false; }, () => {});
  }

  /** Gives null where the program's own scrap is to serve. */
  async #read() {
    await this.#writing;
    if (this.#unwritten) return null;
    return this.#offered ?? (this.#allowed ? navigator.clipboard.readText().catch(() => null) : null);
  }

  /** @param {string | null} text */
  #answer(text) {
    const tooLong = (text?.length ?? 0) > longestPaste;
    this.#deck.remark = tooLong ? "Nothing was pasted: the clipboard has more than a million characters." : "";
    this.#deck.send({ type: "paste", on: text !== null, text: tooLong ? "" : text ?? "" });
  }
}
