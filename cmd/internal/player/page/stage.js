// The picture, as large as its room allows.

import { Projector } from "#player/film.js";
import { contextOf, download } from "#player/markup.js";
/** @import { Film, Frame } from "#player/film.js" */
/** @import { Parts } from "#player/markup.js" */

export class Stage {
  #parts;
  #projector = new Projector();
  /** @type {Frame | undefined} */
  #shown;

  /** @param {Parts} parts */
  constructor(parts) {
    this.#parts = parts;
    new ResizeObserver(() => this.#fit()).observe(parts.stage);
    addEventListener("resize", () => this.#fit()); // a zoom changes the screen's pixels alone
  }

  /** Shows a frame, or with none a blank picture of the given size.
   * @param {Film} film @param {Frame | undefined} frame @param {{ width: number, height: number }} blank */
  show(film, frame, blank) {
    const { picture, root } = this.#parts;
    const { width, height } = frame?.scene ?? blank;
    const resized = picture.width !== width || picture.height !== height;
    if (!resized && frame === this.#shown) return;
    this.#shown = frame;
    if (resized || !frame) {
      Object.assign(picture, { width, height }); // which clears it
      this.#projector = new Projector();
      root.style.setProperty("--shape", String(width / height));
      this.#fit();
    }
    if (!frame) return;
    const { image, top, bottom } = this.#projector.pixels(film, frame);
    if (top >= bottom) return;
    contextOf(picture).putImageData(image, 0, 0, 0, top, width, bottom - top);
    this.#enlarge(top, bottom - top);
  }

  // Pixels of uneven widths would put stripes in the patterns. So where the scale is small and not whole, the
  // picture is enlarged by whole pixels beyond it, onto a second canvas, and the browser shrinks that smoothly.
  #fit() {
    const { picture, sharp, stage } = this.#parts;
    const { width, height } = picture;
    const room = Math.min(stage.clientWidth / width, stage.clientHeight / height) * devicePixelRatio;
    const scale = Math.floor(room) > 0.95 * room ? Math.floor(room) : room;
    for (const { style } of [picture, sharp]) {
      style.width = `${width * scale / devicePixelRatio}px`;
      style.height = `${height * scale / devicePixelRatio}px`;
    }
    picture.style.imageRendering = scale < 1 ? "auto" : ""; // dropping pixels would lose thin lines
    sharp.hidden = Number.isInteger(scale) || scale < 1 || scale > 5;
    const times = sharp.hidden ? 0 : Math.ceil(scale);
    Object.assign(sharp, { width: width * times, height: height * times });
    this.#enlarge(0, height);
  }

  /** @param {number} top @param {number} rows */
  #enlarge(top, rows) {
    const { picture, sharp } = this.#parts;
    if (sharp.hidden) return;
    const context = contextOf(sharp);
    context.imageSmoothingEnabled = false;
    const times = sharp.width / picture.width;
    context.drawImage(picture, 0, top, picture.width, rows, 0, top * times, sharp.width, rows * times);
  }

  /** Downloads the frame that is in sight, which in a live run may not be the latest. */
  save() {
    const number = this.#shown?.number;
    if (number) this.#parts.picture.toBlob(png => png && download(`neonforth-${number}.png`, png));
  }
}
