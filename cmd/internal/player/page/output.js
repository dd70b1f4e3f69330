// What the program has printed, on as much of a terminal as page, at-xy and colours need.

import { element } from "#player/markup.js";
/** @import { Film } from "#player/film.js" */
/** @import { Parts } from "#player/markup.js" */

const maxRows = 2000;
const maxColumns = 1000;
const maxReplay = 1 << 17; // bytes that are read to show one moment

/** @typedef {{ characters: string[], styles: string[], node?: HTMLElement }} Row  The node is absent while it is stale. */

class Terminal {
  /** @type {Row[]} */
  rows = [];
  /** Whether the program has placed the cursor, so that its lines must not wrap. */
  addressed = false;
  /** Whether rows have gone off the top. */
  scrolled = false;
  #x = 0;
  #y = 0;
  #style = { ink: "", paper: "", bold: "", reverse: "" };
  #decoder = new TextDecoder();
  #unfinished = ""; // the start of an escape sequence

  /** @param {Uint8Array} bytes */
  write(bytes) {
    const [first = "", ...escaped] = (this.#unfinished + this.#decoder.decode(bytes, { stream: true })).split("\x1b");
    this.#unfinished = /^(\[[0-9;?]{0,32})?$/.test(escaped.at(-1) ?? "none") ? `\x1b${escaped.pop()}` : "";
    this.#print(first);
    for (const text of escaped) {
      const [sequence = "", numbers = "", command = ""] = /^\[([0-9;?]*)([@-~])/.exec(text) ?? [];
      this.#obey(command, numbers.split(";").map(n => Number(n) || 0));
      this.#print(text.slice(sequence.length));
    }
    const excess = this.rows.splice(0, this.rows.length - maxRows).length;
    this.#y = Math.max(this.#y - excess, 0);
    this.scrolled ||= excess > 0;
  }

  /** Returns the cursor's row, which is about to change. */
  #row() {
    while (this.rows.length <= this.#y) this.rows.push({ characters: [], styles: [] });
    const row = this.rows[this.#y];
    delete row.node;
    return row;
  }

  /** @param {string} text */
  #print(text) {
    const style = Object.values(this.#style).join(" ").trim();
    for (const character of text) {
      if (character === "\n" || this.#x >= maxColumns) [this.#x, this.#y] = [0, this.#y + 1];
      if (character === "\r") this.#x = 0;
      if (character === "\b") this.#x = Math.max(this.#x - 1, 0);
      if (character === "\t") this.#x += 8 - this.#x % 8;
      if (character < " " || character === "\x7f") continue;
      const { characters, styles } = this.#row();
      characters[this.#x] = character;
      styles[this.#x++] = style;
    }
  }

  /** @param {string} command @param {number[]} numbers @returns {void} */
  #obey(command, numbers) {
    const [n = 0, m = 0] = numbers;
    const count = n || 1;
    switch (command) {
      case "H": case "f": return this.#moveTo((m || 1) - 1, count - 1);
      case "A": return this.#moveTo(this.#x, this.#y - count);
      case "B": return this.#moveTo(this.#x, this.#y + count);
      case "C": return this.#moveTo(this.#x + count, this.#y);
      case "D": return this.#moveTo(this.#x - count, this.#y);
      case "J":
        this.rows.splice(n ? 0 : this.#y + 1);
        this.scrolled &&= !n;
        return this.#obey("K", []);
      case "K": return void this.#row().characters.splice(n ? 0 : this.#x, n === 1 ? 0 : Infinity);
      case "m": return this.#restyle(numbers);
    }
  }

  /** @param {number} x @param {number} y */
  #moveTo(x, y) {
    this.#x = Math.max(0, Math.min(x, maxColumns - 1));
    this.#y = Math.max(0, Math.min(y, maxRows - 1));
    this.addressed = true;
  }

  /** @param {number[]} numbers */
  #restyle(numbers) {
    for (const n of numbers) {
      const [tens, colour] = [Math.floor(n / 10), n % 10];
      if (n === 38 || n === 48) return; // what follows is a colour beyond the eight
      if (n === 0) this.#style = { ink: "", paper: "", bold: "", reverse: "" };
      if (n === 1 || n === 22) this.#style.bold = n === 1 ? "bold" : "";
      if (n === 7 || n === 27) this.#style.reverse = n === 7 ? "reverse" : "";
      if (tens === 3 || tens === 9) this.#style.ink = colour < 8 ? `ink${colour}` : "";
      if (tens === 4 || tens === 10) this.#style.paper = colour < 8 ? `paper${colour}` : "";
    }
  }
}

/** @param {Row} row */
function rowNode({ characters, styles }) {
  const node = element("div", "");
  for (let x = 0; x < characters.length;) {
    const style = styles[x] ?? "";
    let text = "";
    for (; x < characters.length && (styles[x] ?? "") === style; x++) text += characters[x] ?? " ";
    node.append(style ? element("span", style, text) : text);
  }
  node.append("\n");
  return node;
}

export class Output {
  #parts;
  #terminal = new Terminal();
  /** @type {Film | undefined} */
  #film;
  /** The bytes that the terminal has had. */
  #from = 0;
  #to = 0;
  /** Whether the last line is kept in sight. Only the viewer's scrolling back ends that: the box's size does not. */
  #following = true;
  #scrollTop = 0;

  /** @param {Parts} parts */
  constructor(parts) {
    this.#parts = parts;
    const { output, printed } = parts;
    output.addEventListener("scroll", () => {
      const atBottom = output.scrollHeight - output.scrollTop - output.clientHeight < 8;
      this.#following = atBottom || (this.#following && output.scrollTop >= this.#scrollTop);
      this.#scrollTop = output.scrollTop;
    });
    const resizes = new ResizeObserver(() => this.#following && this.follow());
    for (const box of [output, printed]) resizes.observe(box);
  }

  follow() {
    const { output } = this.#parts;
    output.scrollTop = output.scrollHeight;
    this.#scrollTop = output.scrollTop;
    this.#following = true;
  }

  /** Shows the output as it was after so many bytes. @param {Film} film @param {number} upTo */
  show(film, upTo) {
    if (film === this.#film && upTo === this.#to) return;
    const { printed } = this.#parts;
    const earliest = Math.min(Math.max(film.outputDropped, upTo - maxReplay), upTo);
    if (film !== this.#film || upTo < this.#to || this.#to < earliest) {
      this.#terminal = new Terminal();
      this.#from = this.#to = earliest;
      this.#following = true;
    }
    if (upTo > this.#to) this.#terminal.write(film.output.subarray(this.#to - film.outputDropped, upTo - film.outputDropped));
    this.#film = film;
    this.#to = upTo;

    const nodes = this.#terminal.rows.map(row => row.node ??= rowNode(row));
    const wanted = new Set(/** @type {Element[]} */ (nodes));
    for (const old of [...printed.children]) if (!wanted.has(old)) old.remove();
    let next = printed.firstElementChild;
    for (const node of nodes) {
      if (node === next) next = next.nextElementSibling;
      else printed.insertBefore(node, next);
    }
    printed.classList.toggle("addressed", this.#terminal.addressed);
    printed.classList.toggle("cut", this.#from > 0 || this.#terminal.scrolled);
    if (this.#following) this.follow();
  }
}
