// The mouse and fingers, on their way to the program.

/** @import { Deck } from "#player/deck.js" */
/** @import { Parts } from "#player/markup.js" */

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
