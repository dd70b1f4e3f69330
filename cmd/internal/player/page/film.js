// The page's copy of the recording, and the pixels of any frame in it.

import { bytesOf } from "#player/protocol.js";
/** @import { SentFrame, Site, Stretch, Tone, Update } from "#player/protocol.js" */

/**
 * @typedef {{ width: number, height: number, sites: Site[], key: number }} Scene
 * @typedef {{ number: number, scene: Scene, changes: Uint8Array, at: number, printed: number,
 *   calls: number[], locals: string[], further: number, deeper: boolean }} Frame
 */

export class Film {
  /** @type {Frame[]} */
  frames = [];
  /** @type {Tone[]} */
  score = [];
  /** The bytes printed, less the first outputDropped. */
  output = new Uint8Array();
  outputDropped = 0;
  /** Whether any frame has had some. */
  hasCalls = false;
  #scoreDropped = 0;

  /** The numbers of the first and last frames, counted from 1. Both are 0 if there are none. */
  get first() { return this.frames[0]?.number ?? 0; }
  get last() { return this.frames.at(-1)?.number ?? 0; }
  get printed() { return this.outputDropped + this.output.length; }

  /** When the run starts and ends, in milliseconds. */
  get start() { return Math.min(this.frames[0]?.at ?? Infinity, this.first > 1 ? Infinity : this.score[0]?.at ?? 0); }
  get end() { return Math.max(this.frames.at(-1)?.at ?? 0, this.score.at(-1)?.at ?? 0); }

  /** @param {number} number @returns {Frame | undefined} */
  frame(number) { return this.frames[number - this.first]; }

  /** @param {Update} update */
  add({ frames, output, score }) {
    if (frames) this.#addFrames(frames);
    if (output) this.#addOutput(output);
    if (score) {
      this.score.splice(0, score.dropped - this.#scoreDropped);
      this.#scoreDropped = score.dropped;
      for (const tone of score.items) this.score.push(tone);
    }
  }

  /** @param {Stretch<SentFrame[]>} stretch */
  #addFrames({ dropped, start, items }) {
    this.frames.splice(0, dropped + 1 - this.first);
    let scene = this.frames.at(-1)?.scene;
    let number = start;
    for (const { width, height = 0, changes = "", at, printed = 0, sites = [], calls = [], locals = [], further = 0, deeper = false } of items) {
      number++;
      if (width || !scene) scene = { width: width ?? 0, height, sites: [], key: number };
      scene.sites.push(...sites);
      this.frames.push({ number, scene, changes: bytesOf(changes), at, printed, calls, locals, further, deeper });
      this.hasCalls ||= calls.length > 0;
    }
  }

  /** @param {Stretch<string>} stretch */
  #addOutput({ dropped, items }) {
    const kept = this.output.subarray(dropped - this.outputDropped);
    const more = bytesOf(items);
    const length = kept.length + more.length;
    if (kept.byteOffset + length <= kept.buffer.byteLength) {
      this.output = new Uint8Array(kept.buffer, kept.byteOffset, length);
    } else {
      this.output = new Uint8Array(2 * length).subarray(0, length);
      this.output.set(kept);
    }
    this.output.set(more, kept.length);
    this.outputDropped = dropped;
  }
}

/** Returns how many items of a list in order of time are due by then.
 * @param {{ at?: number }[]} items @param {number} time */
export function dueBy(items, time) {
  let low = 0;
  for (let high = items.length; low < high;) {
    const middle = (low + high) >> 1;
    if ((items[middle]?.at ?? 0) <= time) low = middle + 1;
    else high = middle;
  }
  return low;
}

/** A Projector reaches a frame from the one it had, or else from the key frame before it. */
export class Projector {
  #image = new ImageData(1, 1);
  /** @type {Frame | undefined} */
  #shown;

  /** Returns the frame, and the rows in which it may differ from the last one returned. @param {Film} film @param {Frame} frame */
  pixels(film, frame) {
    const { width, height, key } = frame.scene;
    if (this.#image.width !== width || this.#image.height !== height) this.#image = new ImageData(width, height);
    const pixels = new Uint32Array(this.#image.data.buffer);
    let next = key;
    const painted = { from: pixels.length, to: 0 };
    if (this.#shown?.scene === frame.scene && this.#shown.number <= frame.number) {
      next = this.#shown.number + 1;
    } else {
      pixels.fill(0xffffffff);
      Object.assign(painted, { from: 0, to: pixels.length });
    }
    for (const { changes } of film.frames.slice(next - film.first, frame.number - film.first + 1)) applyChanges(changes, pixels, width, painted);
    this.#shown = frame;
    return { image: this.#image, top: Math.floor(painted.from / width), bottom: Math.ceil(painted.to / width) };
  }
}

/** ../changes.go describes the runs. A pixel's lowest byte is its red.
 * @param {Uint8Array} changes @param {Uint32Array} pixels @param {number} width
 * @param {{ from: number, to: number }} painted is widened to take in the pixels that change */
function applyChanges(changes, pixels, width, painted) {
  const echoes = [2, 8, width, 8 * width];
  for (let read = 0, at = 0; read < changes.length;) {
    let run = 0;
    for (let shift = 0, part = 0x80; part & 0x80; shift += 7) {
      part = changes[read++];
      run |= (part & 0x7f) << shift;
    }
    const kind = run & 7;
    const end = at + (run >>> 3);
    if (kind > 0) {
      painted.from = Math.min(painted.from, at);
      painted.to = Math.max(painted.to, end);
    }
    if (kind === 1) { // most runs are too short to be worth a call of fill
      for (const colour = changes[read++] | changes[read++] << 8 | changes[read++] << 16 | 0xff << 24; at < end; at++) pixels[at] = colour;
    } else if (kind > 1) {
      for (const back = echoes[kind - 2]; at < end; at++) pixels[at] = pixels[at - back];
    }
    at = end;
  }
}
