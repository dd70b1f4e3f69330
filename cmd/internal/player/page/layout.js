// Which parts have room, and which has the focus. The style sheet does the rest, from the classes that are set here.

import { setText } from "#player/markup.js";
/** @import { Deck } from "#player/deck.js" */
/** @import { Parts } from "#player/markup.js" */

export class Layout {
  #parts;
  #hasPrompt;
  /** Whether the viewer wants the calls and the output, or null to leave that to the run. @type {boolean | null} */
  #panes = null;
  #full = false;

  /** @param {Parts} parts @param {boolean} hasPrompt */
  constructor(parts, hasPrompt) {
    this.#parts = parts;
    this.#hasPrompt = hasPrompt;
    parts.root.addEventListener("fullscreenchange", () => this.#setFull(document.fullscreenElement === parts.root));
  }

  get full() { return this.#full; }

  /** A phone may have no full screen to give, and then the player fills the page. */
  set full(on) {
    const { root } = this.#parts;
    this.#setFull(on);
    if (on && document.fullscreenEnabled) root.requestFullscreen().catch(() => {});
    if (!on && document.fullscreenElement === root) void document.exitFullscreen();
  }

  /** @param {boolean} on */
  #setFull(on) {
    if (on !== this.#full) this.#panes = null;
    this.#full = on;
  }

  togglePanes() { this.#panes = this.#parts.root.classList.contains("bare"); }

  /** Gives the room to what the program uses, and the focus to its question. @param {Deck} deck */
  show({ film, status, following, atEnd, canPlay, asking, reading, hasKeys }) {
    const parts = this.#parts;
    const fault = atEnd ? status.fault : undefined;
    const gaming = following && (status.game || status.desktop) && !status.paused;
    const wordy = !film.last && !status.wantsMouse && !status.wantsPicture && Boolean(film.printed || asking || fault);
    const typing = asking || (hasKeys && matchMedia("(pointer: coarse)").matches && !status.game);
    const silent = !film.printed && !typing;
    const hasCalls = fault ? (fault.calls?.length ?? 0) > 1 : film.hasCalls && (this.#panes ?? !(gaming || (reading && atEnd)));
    const hasOutput = !silent || (this.#hasPrompt && (!gaming || status.idle));
    const needed = typing || wordy || Boolean(fault);
    const classes = {
      asking, wordy, silent,
      full: this.#full,
      faulty: Boolean(fault),
      still: !canPlay,
      gaming: gaming && !status.idle,
      reading: reading && atEnd,
      steered: following && (status.wantsMouse || status.desktop),
      desktop: status.desktop,
      "no-calls": !hasCalls,
      "no-output": !hasOutput,
      bare: !needed && !((hasCalls || hasOutput) && (this.#panes ?? !this.#full)),
    };

    const { classList } = parts.root;
    const [before, focused] = [classList.value, document.activeElement];
    for (const [name, on] of Object.entries(classes)) classList.toggle(name, on);
    parts.ask.hidden = !typing;
    parts.answer.placeholder = status.wantsLine ? "Answer here" : asking ? "" : "Tap here to type";
    setText(parts.typed, status.typed);
    if (classList.value === before || !focused || !parts.root.contains(focused)) return;
    if ([parts.picture, parts.answer, parts.root].some(part => part === focused) || !focused.checkVisibility()) this.focusProgram();
  }

  /** Puts the focus where keys go to the program. */
  focusProgram() {
    const { root, picture, answer } = this.#parts;
    const target = root.classList.contains("asking") ? answer : root.classList.contains("wordy") ? root : picture;
    target.focus({ preventScroll: true });
  }
}
