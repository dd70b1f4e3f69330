// The mouse and fingers, on their way to the program.

import { Clicks, listenToWheel, modifiersOf } from "#player/desktop.js";
/** @import { Deck } from "#player/deck.js" */
/** @import { Parts } from "#player/markup.js" */

/** Sends the mouse, or the first finger. @param {Parts} parts @param {Deck} deck */
export function listenToPointer(parts, deck) {
  const { picture } = parts;
  const clicks = new Clicks();
  let last = { x: 0, y: 0, on: false };
  /** @param {number} offset @param {number} shown @param {number} size */
  const pixel = (offset, shown, size) => Math.max(-32767, Math.min(32767, Math.floor(offset * size / shown) || 0));
  /** @param {MouseEvent} event */
  const placeOf = ({ clientX, clientY }) => {
    const box = picture.getBoundingClientRect();
    return { x: pixel(clientX - box.left, box.width, picture.width), y: pixel(clientY - box.top, box.height, picture.height) };
  };
  /** @param {PointerEvent} event */
  const report = event => {
    if (!event.isPrimary || !(deck.following || last.on)) return;
    const wasOn = last.on;
    last = event.type === "pointercancel" ? { ...last, on: false } : { ...placeOf(event), on: Boolean(event.buttons & 1) };
    const amount = last.on && !wasOn ? clicks.count(event) : 0;
    deck.send({ type: "mouse", ...last, finger: event.pointerType !== "mouse", amount, modifiers: modifiersOf(event) });
  };
  listenToWheel(parts, deck, placeOf);
  picture.onpointermove = picture.onpointerup = picture.onpointercancel = report;
  picture.onpointerdown = event => {
    picture.focus({ preventScroll: true });
    picture.setPointerCapture(event.pointerId); // a drag may end outside
    report(event);
  };
}
