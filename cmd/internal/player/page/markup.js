// The player's elements. Nothing from a program ever goes into this markup: that is set as text.

/** @param {string} path */
const icon = path => `<svg viewBox="0 0 24 24" aria-hidden="true"><path d="${path}"/></svg>`;

/** @param {string} id @param {string} label @param {string} key @param {string} face */
const button = (id, label, key, face) =>
  `<button id="${id}" type="button" aria-label="${label}" title="${label} (${key})" aria-keyshortcuts="${key}">${face}</button>`;

export const speeds = [1 / 16, 1 / 8, 1 / 4, 1 / 2, 1, 2, 4, 8, 16];

const markup = `
<header>
  <h1 id="title"></h1>
  <p id="state" role="status"></p>
</header>
<div id="stage">
  <canvas id="picture" tabindex="0" role="application" aria-label="The program's picture" aria-describedby="hint"></canvas>
  <canvas id="sharp" aria-hidden="true" hidden></canvas>
</div>
<div id="side">
  <section id="fault" role="alert" hidden></section>
  <section class="calls">
    <h2>Calls <span id="depth"></span></h2>
    <ol id="calls" tabindex="0" aria-label="The calls that drew this frame, the outermost first"></ol>
  </section>
  <section class="output">
    <h2>Output</h2>
    <div id="output" tabindex="0" role="region" aria-label="What the program has printed"><pre id="printed"></pre></div>
    <label id="ask" hidden><span id="typed"></span>
      <input id="answer" aria-label="Input for the program" maxlength="600" autocomplete="off" autocapitalize="off" spellcheck="false" enterkeyhint="send">
    </label>
  </section>
</div>
<footer>
  <div class="timeline">
    <canvas id="profile" aria-hidden="true"></canvas>
    <input id="slider" type="range" min="0" max="0" aria-label="Frame">
  </div>
  <div class="transport">
    ${button("first", "First frame", "Home", icon("M6 5v14M18 6l-8 6 8 6z"))}
    ${button("back", "Step back", "ArrowLeft", icon("M15 6l-6 6 6 6"))}
    ${button("pause", "Play", "Space", icon("M8 5l11 7-11 7z") + icon("M7 5h3v14H7zM14 5h3v14h-3z"))}
    ${button("step", "Step", "ArrowRight", icon("M9 6l6 6-6 6"))}
    ${button("last", "Last frame", "End", icon("M18 5v14M6 6l8 6-8 6z"))}
  </div>
  <p class="place"><span id="counter"></span> <span id="dropped"></span></p>
  <div class="tools">
    ${button("hurry", "Finish quickly", "q", `${icon("M4 7l7 5-7 5zM13 7l7 5-7 5z")}<span>Finish quickly</span>`)}
    <select id="speed" aria-label="Speed" title="Speed (- and +)">
      ${speeds.map(speed => `<option value="${speed}">${speed < 1 ? `1/${1 / speed}` : speed}×</option>`).join("")}
    </select>
    ${button("loop", "Loop", "l", icon("M17 3l3 3-3 3M4 11V9a3 3 0 0 1 3-3h13M7 21l-3-3 3-3M20 13v2a3 3 0 0 1-3 3H4"))}
    ${button("save", "Save picture", "s", icon("M12 4v11M7 11l5 5 5-5M5 20h14"))}
    ${button("details", "Calls and output", "c", icon("M4 5h16v14H4zM14 5v14"))}
    ${button("full", "Full screen", "f", icon("M4 9V4h5M15 4h5v5M20 15v5h-5M9 20H4v-5"))}
  </div>
  <p id="hint"></p>
</footer>`;

/** Fills root with the elements, and returns them by name. @param {HTMLElement} root */
export function buildParts(root) {
  root.innerHTML = markup;
  /** @template {HTMLElement} T @param {string} id @param {new () => T} kind */
  const find = (id, kind) => {
    const found = root.querySelector(`#${id}`);
    if (found instanceof kind) return found;
    throw new Error(`the player has no ${id}`);
  };
  /** @param {string} id */
  const part = id => find(id, HTMLElement);
  return {
    root, title: part("title"), state: part("state"), hint: part("hint"), counter: part("counter"), dropped: part("dropped"),
    stage: part("stage"), picture: find("picture", HTMLCanvasElement), sharp: find("sharp", HTMLCanvasElement),
    fault: part("fault"), calls: part("calls"), depth: part("depth"), output: part("output"), printed: part("printed"),
    ask: part("ask"), typed: part("typed"), answer: find("answer", HTMLInputElement),
    slider: find("slider", HTMLInputElement), profile: find("profile", HTMLCanvasElement), speed: find("speed", HTMLSelectElement),
    first: part("first"), back: part("back"), pause: part("pause"), step: part("step"), last: part("last"),
    hurry: part("hurry"), loop: part("loop"), save: part("save"), details: part("details"), full: part("full"),
  };
}

/** @typedef {ReturnType<typeof buildParts>} Parts */

/** Returns a new element. Strings become text.
 * @param {string} tag @param {string} className @param {(Node | string)[]} children */
export function element(tag, className, ...children) {
  const made = Object.assign(document.createElement(tag), { className });
  made.append(...children);
  return made;
}

/** Leaves equal text alone, or a screen reader would repeat it. @param {HTMLElement} target @param {string} text */
export function setText(target, text) {
  if (target.textContent !== text) target.textContent = text;
}

const numberFormat = new Intl.NumberFormat("en");

/** @param {number} n */
export const counted = n => numberFormat.format(n);

/** @param {string} name @param {Blob} content */
export function download(name, content) {
  const link = Object.assign(document.createElement("a"), { href: URL.createObjectURL(content), download: name });
  link.click();
  setTimeout(() => URL.revokeObjectURL(link.href), 60_000);
}

/** @param {HTMLCanvasElement} canvas */
export function contextOf(canvas) {
  const context = canvas.getContext("2d");
  if (!context) throw new Error("this browser cannot draw on a canvas");
  return context;
}
