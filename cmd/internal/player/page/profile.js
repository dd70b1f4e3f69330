// The graph of the calls' depth, behind the slider.

import { contextOf } from "#player/markup.js";
/** @import { Film, Frame } from "#player/film.js" */

const maxSamples = 16; // frames that are looked at for one column

/** Returns the least and the greatest depth among the frames that each column stands for.
 * @param {Frame[]} frames @param {number} columns */
function ranges(frames, columns) {
  const share = (frames.length - 1) / columns;
  return Array.from({ length: columns }, (_, x) => {
    const range = { least: Infinity, most: 0 };
    for (let i = Math.round(x * share); i <= Math.round((x + 1) * share); i += Math.ceil(share / maxSamples)) {
      const depth = frames[i].calls.length + frames[i].further;
      range.least = Math.min(range.least, depth);
      range.most = Math.max(range.most, depth);
    }
    return range;
  });
}

export class Profile {
  #canvas;
  #drawn = "";

  /** @param {HTMLCanvasElement} canvas */
  constructor(canvas) { this.#canvas = canvas; }

  /** Draws the depth as a line. Most of a recursion's frames are at its deepest, so a filled graph would be a solid band.
   * @param {Film} film */
  show({ frames, first, last, hasCalls }) {
    const canvas = this.#canvas;
    const width = Math.round(canvas.clientWidth * devicePixelRatio);
    const height = Math.round(canvas.clientHeight * devicePixelRatio);
    const wanted = [first, last, width, height].join();
    if (wanted === this.#drawn) return;
    this.#drawn = wanted;
    Object.assign(canvas, { width, height });
    if (frames.length < 2 || !hasCalls) return;
    const columns = ranges(frames, width);
    const floor = Math.min(...columns.map(({ least }) => least)); // what never returns is of no interest
    const ceiling = Math.max(...columns.map(({ most }) => most), floor + 3);
    const pen = Math.ceil(devicePixelRatio);
    const level = (/** @type {number} */ depth) => Math.round((height - pen) * (ceiling - depth) / (ceiling - floor));
    const context = contextOf(canvas);
    context.fillStyle = "#e0457f"; // reads on both light and dark
    for (const [x, { least, most }] of columns.entries()) context.fillRect(x, level(most), 1, level(least) - level(most) + pen);
  }
}
