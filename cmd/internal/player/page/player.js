// The player: one component that shows a run, wherever its updates come from.

import { CallList, Profile } from "./calls.js";
import { focusProgram, showControls, wireControls } from "./controls.js";
import { Deck } from "./deck.js";
import { listenToKeys, listenToPointer } from "./input.js";
import { buildParts, setText } from "./markup.js";
import { Output } from "./output.js";
import { Speaker } from "./speaker.js";
import { Stage } from "./stage.js";
/** @import { Parts } from "./markup.js" */
/** @import { Update } from "./protocol.js" */

const longestTick = 250; // milliseconds, so that a replay in a hidden tab stands still

/** Fills an element, which must have a size of its own, with a player. @param {HTMLElement} host */
export function mountPlayer(host) {
  const root = Object.assign(document.createElement("div"), { className: "player", tabIndex: -1 });
  const frame = Object.assign(document.createElement("div"), { className: "layout" });
  root.append(frame);
  host.append(root);
  const parts = { ...buildParts(frame), root };
  const speaker = new Speaker();
  const deck = new Deck(speaker);
  const stage = new Stage(parts);
  const calls = new CallList(parts);
  const output = new Output(parts);
  const profile = new Profile(parts.profile);

  // However fast the updates come, the latest is drawn once for each refresh of the screen.
  let requested = false;
  let lastTick = 0;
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
    arrange(parts, deck);
    stage.show(film, shown, status);
    calls.show(shown, atEnd ? status.fault : undefined);
    output.show(film, atEnd ? film.printed : shown?.printed ?? 0);
    profile.show(film);
    speaker.hold(deck.paused);
    showControls(parts, deck, speaker.muted);
    if (deck.replaying) redraw();
  }

  listenToPointer(parts, deck);
  listenToKeys(parts, deck, wireControls(parts, deck, () => stage.save(`neonforth-${deck.position}.png`)));
  for (const type of ["click", "input", "change", "keydown", "fullscreenchange"]) root.addEventListener(type, redraw);
  new ResizeObserver(redraw).observe(root);
  redraw();

  return {
    /** The frame that is shown, at its own size. */
    canvas: parts.picture,
    /** Forgets the run, to show another. Post takes each message for the program; a recording has none.
     * @param {((text: string) => void) | null} post */
    connect(post) { deck.connect(post); redraw(); },
    /** Takes an update, and returns it as an object. @param {string} text */
    receive(text) {
      /** @type {Update} */
      const update = JSON.parse(text);
      deck.receive(update);
      redraw();
      return update;
    },
    /** Says that no more updates will come. The run can still be played. @param {string} reason */
    disconnect(reason) { deck.disconnect(reason); redraw(); },
    /** Plays the run, from its start if it is at its end. */
    play() { deck.play(); redraw(); },
    focus() { focusProgram(parts); },
  };
}

/** Gives the room to what the program uses, and the focus to its question. @param {Parts} parts @param {Deck} deck */
function arrange(parts, { film, status, following, atEnd, canPlay }) {
  const { classList } = parts.root;
  const before = classList.value;
  const asking = following && status.wantsLine;
  const focused = document.activeElement;
  classList.toggle("asking", asking);
  classList.toggle("faulty", atEnd && Boolean(status.fault));
  classList.toggle("still", !canPlay);
  classList.toggle("silent", !film.printed && !asking);
  classList.toggle("wordy", !film.last && !status.wantsMouse && Boolean(film.printed || asking || status.fault));
  parts.ask.hidden = !asking && !(following && status.wantsKeys && matchMedia("(pointer: coarse)").matches);
  parts.answer.placeholder = asking ? "Answer here" : "Tap here to type";
  setText(parts.typed, status.typed);
  if (classList.value !== before && [parts.picture, parts.answer, parts.root].some(part => part === focused)) focusProgram(parts);
}
