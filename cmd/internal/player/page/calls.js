// The calls that drew a frame, and the error.

import { counted, element, setText } from "#player/markup.js";
/** @import { Frame } from "#player/film.js" */
/** @import { Parts } from "#player/markup.js" */
/** @import { Fault, Site } from "#player/protocol.js" */

/** @param {Site} site */
const sourceLine = ({ before, token, after }) =>
  element("code", "source", element("span", "before", element("bdi", "", before)), element("mark", "", token), element("span", "after", after));

/** A call and its locals, or else words for the calls that are left out. @typedef {{ site?: Site, text: string }} Row */

/** @param {number} count @param {boolean} [deeper] @returns {Row[]} */
const leftOut = (count, deeper) => count || deeper ? [{ text: `${deeper ? "over " : ""}${counted(count)} more ${count === 1 ? "call" : "calls"}` }] : [];

/** @param {Site[]} calls */
function faultRows(calls) {
  const rows = calls.flatMap(site => [{ site, text: "" }, ...leftOut(site.further ?? 0)]);
  return { rows, deep: counted(calls.reduce((sum, { further = 0 }) => sum + 1 + further, 0)) };
}

/** @param {Frame | undefined} frame */
function frameRows(frame) {
  if (!frame) return { rows: [], deep: "" };
  const { calls, locals, further, deeper, scene } = frame;
  const rows = [...calls.map((place, i) => ({ site: scene.sites[place], text: locals[i] })), ...leftOut(further, deeper)];
  return { rows, deep: `${deeper ? "over " : ""}${counted(calls.length + further)}` };
}

/** @param {Row} row */
function rowNode({ site, text }) {
  if (!site) return element("li", "further", text);
  const locals = text.split(" ").filter(Boolean).flatMap(local => {
    const value = local.lastIndexOf("=") + 1;
    return [" ", element("span", "local", local.slice(0, value), element("data", "", local.slice(value)))];
  });
  const call = element("span", "call", element("b", site.word ? "" : "top", site.word || site.file), ...locals);
  const row = element("li", "", call, element("span", "where", sourceLine(site), element("span", "line", String(site.line))));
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
  /** @type {Row[]} */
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
    const { rows, deep } = fault?.calls ? faultRows(fault.calls) : frameRows(frame);
    rows.reverse();
    const { calls, depth } = this.#parts;
    let kept = 0; // most of a stack stays from frame to frame
    while (kept < rows.length && rows[kept].site === this.#rows[kept]?.site && rows[kept].text === this.#rows[kept]?.text) kept++;
    if (kept < Math.max(rows.length, this.#rows.length)) {
      while (calls.children.length > kept) calls.lastElementChild?.remove();
      calls.append(...rows.slice(kept).map(rowNode));
      calls.scrollTop = calls.scrollHeight;
      this.#rows = rows;
    }
    setText(depth, rows.length ? `${deep} deep` : "");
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
