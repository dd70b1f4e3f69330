// The window's page. protocol.go describes the messages.
"use strict";

const maxFrames = 2048;
const maxFrameBytes = 32 << 20;
const terminalKeys = new Map([
  ["Enter", "\r"], ["Backspace", "\x7f"], ["Escape", "\x1b"], ["Delete", "\x1b[3~"],
  ["ArrowUp", "\x1b[A"], ["ArrowDown", "\x1b[B"], ["ArrowRight", "\x1b[C"], ["ArrowLeft", "\x1b[D"],
  ["Home", "\x1b[H"], ["End", "\x1b[F"], ["PageUp", "\x1b[5~"], ["PageDown", "\x1b[6~"],
]);

const ui = Object.fromEntries([...document.querySelectorAll("[id]")].map(e => [e.id, e]));
const socket = new WebSocket(`ws://${location.host}${location.pathname}socket`);

let program = { title: "", frame: 0, speed: 1 }; // the latest update
let lost = "";    // why the socket closed
const recent = []; // frames as { number, png }, oldest first
let recentBytes = 0;
let chosen = null; // the frame that the slider went back to, or null to follow the program
let drawn = null;  // the frame on the canvas
let audio = null;

function send(message) {
  if (socket.readyState === WebSocket.OPEN) socket.send(JSON.stringify(message));
}

socket.onmessage = async ({ data }) => {
  const update = JSON.parse(data);
  if (program.paused && !update.paused) chosen = null;
  program = update;
  if (update.png) remember(update.frame, update.png);
  if (!recent.length && update.width) resize(update.width, update.height);
  try {
    await draw();
    update.tones?.forEach(play);
  } finally {
    send({ type: "seen" });
  }
};

socket.onclose = ({ reason }) => {
  lost = reason || "Disconnected";
  describe();
};

// Frames

function remember(number, base64) {
  const png = new Blob([Uint8Array.from(atob(base64), c => c.charCodeAt(0))], { type: "image/png" });
  recent.push({ number, png });
  recentBytes += png.size;
  while (recent.length > maxFrames || (recentBytes > maxFrameBytes && recent.length > 1)) {
    const oldest = recent.shift();
    recentBytes -= oldest.png.size;
    if (chosen === oldest) chosen = recent[0];
  }
}

const wanted = () => chosen ?? recent.at(-1);

async function draw() {
  const frame = wanted();
  if (frame && frame !== drawn) {
    const bitmap = await createImageBitmap(frame.png, { colorSpaceConversion: "none" });
    if (frame === wanted()) { // the slider may have moved on meanwhile
      resize(bitmap.width, bitmap.height);
      const context = ui.picture.getContext("2d");
      context.globalCompositeOperation = "copy";
      context.drawImage(bitmap, 0, 0);
      drawn = frame;
    }
    bitmap.close();
  }
  describe();
}

function goBackTo(index) {
  chosen = index < recent.length - 1 ? recent[index] : null;
  if (chosen && !program.paused) send({ type: "pause", on: true });
  draw();
}

function resize(width, height) {
  if (ui.picture.width === width && ui.picture.height === height) return;
  Object.assign(ui.picture, { width, height });
  fit();
}

// fit gives each of the picture's pixels a whole number of the screen's, whatever the zoom.
function fit() {
  const { width, height, style } = ui.picture;
  const room = Math.min(ui.stage.clientWidth / width, ui.stage.clientHeight / height) * devicePixelRatio;
  const scale = (Math.floor(room) || room) / devicePixelRatio;
  style.width = `${width * scale}px`;
  style.height = `${height * scale}px`;
  style.imageRendering = room < 1 ? "auto" : ""; // dropping pixels would lose thin lines
  document.body.style.setProperty("--picture-width", style.width);
}

new ResizeObserver(fit).observe(ui.stage);
addEventListener("resize", fit);

// Controls

function setText(element, text) {
  if (element.textContent !== text) element.textContent = text; // or a screen reader repeats it
}

function stateName() {
  if (program.ended) return "Ended";
  if (lost) return lost;
  if (program.paused) return "Paused";
  return program.hurried ? "Finishing" : "Live";
}

function counterText() {
  if (!drawn) return "No frame yet";
  const count = n => n.toLocaleString("en");
  return `Frame ${count(drawn.number)}` + (chosen ? ` of ${count(program.frame)}` : "");
}

function describe() {
  const over = Boolean(program.ended || lost);
  document.title = program.title ? `${program.title} – neonforth` : "neonforth";
  setText(ui.title, program.title || "neonforth");
  setText(ui.state, stateName());
  setText(ui.counter, counterText());
  setText(ui.pause, program.paused && !over ? "Go on" : "Pause");
  ui.hurry.ariaPressed = Boolean(program.hurried) && !over;
  ui.slider.max = Math.max(recent.length - 1, 0);
  ui.slider.value = recent.lastIndexOf(wanted());
  ui.slider.ariaValueText = counterText();
  if (document.activeElement !== ui.speed) ui.speed.value = program.speed;
  ui.pause.disabled = ui.hurry.disabled = ui.speed.disabled = over;
  ui.step.disabled = over && !chosen;
  ui.save.disabled = !drawn;
  ui.shortcuts.hidden = over || program.wantsKeys;
  ui.typing.hidden = over || !program.wantsKeys;
  ui.over.hidden = !over || recent.length < 2;
  ui.muted.hidden = over || !audio || navigator.userActivation.hasBeenActive;
}

function step() {
  if (chosen) goBackTo(recent.indexOf(chosen) + 1);
  else send({ type: "step" });
}

ui.pause.onclick = () => send({ type: "pause", on: !program.paused });
ui.hurry.onclick = () => send({ type: "hurry", on: !program.hurried });
ui.step.onclick = step;
ui.speed.onchange = () => send({ type: "speed", speed: Number(ui.speed.value) });
ui.slider.oninput = () => goBackTo(ui.slider.valueAsNumber);

ui.save.onclick = () => {
  const link = document.createElement("a");
  link.href = URL.createObjectURL(drawn.png);
  link.download = `neonforth-${drawn.number}.png`;
  link.click();
  URL.revokeObjectURL(link.href);
};

// A control worked with the mouse hands the keyboard back to the picture.
ui.controls.addEventListener("click", ({ target, detail }) => {
  if (detail && target.matches("button")) ui.picture.focus();
});
ui.speed.addEventListener("pointerdown", () => {
  ui.speed.addEventListener("change", () => ui.picture.focus(), { once: true });
});

// Mouse, keys and sound

function sendMouse(event) {
  const box = ui.picture.getBoundingClientRect();
  const pixel = (offset, shown, size) => Math.max(-32767, Math.min(32767, Math.floor(offset * size / shown)));
  send({
    type: "mouse",
    x: pixel(event.clientX - box.left, box.width, ui.picture.width),
    y: pixel(event.clientY - box.top, box.height, ui.picture.height),
    on: Boolean(event.buttons & 1),
  });
}

ui.picture.onpointermove = ui.picture.onpointerup = ui.picture.onpointercancel = sendMouse;
ui.picture.onpointerdown = event => {
  ui.picture.setPointerCapture(event.pointerId); // a drag may end outside
  sendMouse(event);
};

addEventListener("keydown", event => {
  if (event.metaKey || ((event.ctrlKey || event.altKey) && isBrowserChord(event))) return;
  const key = terminalKeys.get(event.key) ?? ([...event.key].length === 1 ? event.key : "");
  const onControls = ui.controls.contains(event.target);
  const controlsOwn = terminalKeys.has(event.key) || (key === " " && event.target !== ui.slider);
  if (!key || (onControls && controlsOwn)) return;
  event.preventDefault();
  const isShortcut = onControls || !program.wantsKeys;
  if (isShortcut && key === "." && chosen) step();
  else if (!(isShortcut && event.repeat && " qQ".includes(key))) send({ type: onControls ? "shortcut" : "key", key });
});

// AltGr and a Mac's Option key type characters; other chords are the browser's.
function isBrowserChord(event) {
  return !event.getModifierState("AltGraph") && (event.ctrlKey || /^\w+$/.test(event.key));
}

function play({ hz, seconds }) {
  audio ??= new AudioContext();
  // Browsers are silent until the first click or key, and held tones would then all sound at once.
  if (!navigator.userActivation.hasBeenActive) return describe();
  audio.resume();
  const end = audio.currentTime + seconds;
  const oscillator = new OscillatorNode(audio, { type: "square", frequency: hz });
  const volume = new GainNode(audio, { gain: 0.06 });
  volume.gain.setTargetAtTime(0, end, 0.004); // a sudden stop clicks
  oscillator.connect(volume).connect(audio.destination);
  oscillator.start();
  oscillator.stop(end + 0.03);
}
