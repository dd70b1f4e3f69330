// The player: one component that shows a run, wherever its updates come from.

import { CallList } from "#player/calls.js";
import { showControls, wireControls } from "#player/controls.js";
import { Deck } from "#player/deck.js";
import { Clipboard } from "#player/desktop.js";
import { Keyboard } from "#player/keys.js";
import { Layout } from "#player/layout.js";
import { buildParts } from "#player/markup.js";
import { Output } from "#player/output.js";
import { listenToPointer } from "#player/pointer.js";
import { Profile } from "#player/profile.js";
import { Speaker } from "#player/speaker.js";
import { Stage } from "#player/stage.js";
/** @import { Update } from "#player/protocol.js" */

const longestTick = 250; // milliseconds, so that a replay in a hidden tab stands still

/** Fills an element, which must have a size of its own, with a player.
 * @param {HTMLElement} host
 * @param {object} [options] for a page that has a keyboard's other uses
 * @param {HTMLElement} [options.prompt] goes under the output
 * @param {(needed: boolean) => void} [options.keyboardNeeded] hears when the program asks for input, and when it has ended and
 *   its keys are up. The player has been laid out for that by then, so whatever is to have the focus can take it. */
export function mountPlayer(host, { prompt, keyboardNeeded } = {}) {
  const root = Object.assign(document.createElement("div"), { className: "player", tabIndex: -1 });
  const frame = Object.assign(document.createElement("div"), { className: "layout" });
  root.append(frame);
  host.append(root);
  const parts = { ...buildParts(frame), root };
  if (prompt) parts.ask.after(prompt);
  const speaker = new Speaker();
  const deck = new Deck(speaker);
  const stage = new Stage(parts);
  const calls = new CallList(parts);
  const output = new Output(parts);
  const profile = new Profile(parts.profile);
  const layout = new Layout(parts, Boolean(prompt));
  const keyboard = new Keyboard(parts, deck, wireControls(parts, deck, layout, () => stage.save()));
  const clipboard = new Clipboard(parts, deck);
  listenToPointer(parts, deck);
  const unsaved = () => deck.live && deck.status.unsaved;
  addEventListener("beforeunload", event => { if (unsaved()) event.preventDefault(); });

  // However fast the updates come, the latest is drawn once for each refresh of the screen.
  let requested = false;
  let lastTick = 0;
  let claim = ""; // the run and the line in which the keyboard was last asked for
  const redraw = () => {
    if (!requested) requestAnimationFrame(draw);
    requested = true;
  };
  /** @param {number} now */
  function draw(now) {
    requested = false;
    deck.advance(lastTick && Math.min(now - lastTick, longestTick));
    lastTick = deck.replaying ? now : 0;
    const { film, status, atEnd } = deck;
    const shown = film.frame(deck.position);
    layout.show(deck);
    stage.show(film, shown, status);
    calls.show(shown, atEnd ? status.fault : undefined);
    output.show(film, atEnd ? film.printed : shown?.printed ?? 0);
    profile.show(film);
    speaker.hold(deck.paused);
    showControls(parts, deck, speaker.muted);
    keyboard.passOnText();
    noteClaim();
    if (deck.replaying) redraw();
  }

  function noteClaim() {
    const { wantsKeys, game, run, lines, idle } = deck.status;
    const before = claim;
    const running = deck.live && !idle;
    if (running && (wantsKeys || game)) claim = `${run} ${lines}`;
    if (!running && !keyboard.busy) claim = "";
    if (claim !== before) keyboardNeeded?.(claim !== "");
  }

  for (const type of ["click", "input", "change", "keydown", "keyup", "focusout", "fullscreenchange"]) root.addEventListener(type, redraw);
  new ResizeObserver(redraw).observe(root);
  redraw();

  return {
    /** How many frames are missing from the start of the run. */
    get dropped() { return Math.max(deck.film.first - 1, 0); },
    /** Whether another run may take this one's place. The user is asked if a document has changes. */
    mayReplace() { return !unsaved() || confirm("A document has changes that are not saved. Discard them?"); },
    /** Forgets the run, to show another. Post takes each message for the program; a recording has none.
     * @param {((text: string) => void) | null} post */
    connect(post) { deck.connect(post); redraw(); },
    /** Takes an update, and returns it as an object. @param {string} text */
    receive(text) {
      /** @type {Update} */
      const update = JSON.parse(text);
      if (update.lines !== deck.status.lines) output.follow();
      deck.receive(update);
      clipboard.obey(update);
      redraw();
      return update;
    },
    /** Says that no more updates will come. The run can still be played. @param {string} reason */
    disconnect(reason) { deck.disconnect(reason); redraw(); },
    /** Plays the run, from its start if it is at its end. */
    play() { deck.play(); redraw(); },
    /** Goes to the end of the run, and lifts any pause. */
    resume() { deck.resume(); output.follow(); redraw(); },
    /** Whether a key is for the program's windows, and so no shortcut of the page's. @param {KeyboardEvent} event */
    takes(event) { return keyboard.isDesktops(event); },
    focus() { layout.focusProgram(); },
  };
}
