// The calls under way, the error, and the graph of the calls' depth behind the slider.

import { contextOf, counted, element, setText } from "./markup.js";
/** @import { Film, Frame } from "./film.js" */
/** @import { Parts } from "./markup.js" */
/** @import { Fault, Site } from "./protocol.js" */

/** @param {Site} site */
const sourceLine = ({ before, token, after }) =>
  element("code", "source", element("span", "before", element("bdi", "", before)), element("mark", "", token), element("span", "after", after));

/** @param {number} count */
const leftOut = count => element("li", "further", `${counted(count)} more ${count === 1 ? "call" : "calls"}`);

/** @param {Site} site */
function callRow(site) {
  const row = element("li", "", element("b", site.word ? "" : "top", site.word || site.file), sourceLine(site), element("span", "line", String(site.line)));
  row.title = `${site.file}:${site.line}\n${site.before}${site.token}${site.after}`;
  row.onclick = () => announce(row, site);
  return row;
}

/** Tells a page with an editor which line was clicked. @param {HTMLElement} target @param {Site} site */
function announce(target, site) {
  target.dispatchEvent(new CustomEvent("sourceclick", { bubbles: true, detail: site }));
}

export class CallList {
  #parts;
  /** What each row shows: a call, or a count of calls left out. @type {(Site | number)[]} */
  #rows = [];
  /** @type {Fault | undefined} */
  #fault;

  /** @param {Parts} parts */
  constructor(parts) {
    this.#parts = parts;
    new ResizeObserver(() => parts.calls.scrollTo(0, parts.calls.scrollHeight)).observe(parts.calls); // the innermost stays in sight
  }

  /** Shows the calls that led to a fault if there is one, and otherwise the frame's.
   * @param {Frame | undefined} frame @param {Fault | undefined} fault */
  show(frame, fault) {
    const rows = (fault?.calls?.flatMap(site => [site, site.further ?? 0]) ??
      [...frame?.calls.map(place => frame.scene.sites[place] ?? 0) ?? [], frame?.further ?? 0]).filter(row => row !== 0).reverse();
    const { calls, depth } = this.#parts;
    let kept = 0; // most of a stack stays from frame to frame
    while (kept < rows.length && rows[kept] === this.#rows[kept]) kept++;
    if (kept < Math.max(rows.length, this.#rows.length)) {
      while (calls.children.length > kept) calls.lastElementChild?.remove();
      calls.append(...rows.slice(kept).map(row => typeof row === "number" ? leftOut(row) : callRow(row)));
      calls.scrollTop = calls.scrollHeight;
      this.#rows = rows;
    }
    const count = rows.map(row => typeof row === "number" ? row : 1).reduce((sum, n) => sum + n, 0);
    setText(depth, count ? `${counted(count)} deep` : "");
    if (JSON.stringify(fault) !== JSON.stringify(this.#fault)) this.#showFault(fault);
  }

  /** @param {Fault | undefined} fault */
  #showFault(fault) {
    const box = this.#parts.fault;
    this.#fault = fault;
    box.hidden = !fault;
    box.onclick = () => fault?.site && announce(box, fault.site);
    box.replaceChildren(element("strong", "", fault?.message ?? ""));
    if (fault?.site) box.append(sourceLine(fault.site), element("span", "line", `${fault.site.file}, line ${fault.site.line}`));
  }
}

export class Profile {
  #canvas;
  #drawn = "";

  /** @param {HTMLCanvasElement} canvas */
  constructor(canvas) { this.#canvas = canvas; }

  /** Draws a bar for each column of pixels, as high as the calls were deep there. @param {Film} film */
  show({ frames, first, last }) {
    const canvas = this.#canvas;
    const width = Math.round(canvas.clientWidth * devicePixelRatio);
    const height = Math.round(canvas.clientHeight * devicePixelRatio);
    const wanted = [first, last, width, height].join();
    if (wanted === this.#drawn) return;
    this.#drawn = wanted;
    Object.assign(canvas, { width, height });
    const step = (frames.length - 1) / width;
    const bars = Array.from({ length: frames.length > 1 ? width : 0 }, (_, x) => {
      const frame = frames[Math.round((x + 0.5) * step)];
      return frame ? frame.calls.length + frame.further : 0;
    });
    const floor = Math.max(Math.min(...bars.filter(Boolean)) - 1, 0); // what never returns is of no interest
    const deepest = Math.max(...bars, floor + 4);
    const context = contextOf(canvas);
    context.fillStyle = "#e0457f"; // reads on both light and dark
    for (const [x, depth] of bars.entries()) context.fillRect(x, height, 1, -Math.round(height * Math.max(depth - floor, 0) / (deepest - floor)));
  }
}
