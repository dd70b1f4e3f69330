// The messages, which ../protocol.go explains.

/**
 * @typedef {{ word: string, file: string, line: number, before: string, token: string, after: string, further?: number }} Site
 * @typedef {{ message: string, interrupted?: boolean, site?: Site, calls?: Site[] }} Fault
 * @typedef {{ at?: number, hz: number, seconds: number, queued?: boolean, hush?: boolean }} Tone
 *
 * @typedef {object} SentFrame
 * @property {number} [width]
 * @property {number} [height]
 * @property {string} [changes]
 * @property {number} at
 * @property {number} [printed]
 * @property {Site[]} [sites]
 * @property {number[]} [calls]
 * @property {string[]} [locals]
 * @property {number} [further]
 * @property {boolean} [deeper]
 *
 * @typedef {ReturnType<typeof noStatus> & { fault?: Fault }} Status
 * @typedef {Status & { frames?: Stretch<SentFrame[]>, output?: Stretch<string>, score?: Stretch<Tone[]>, tones?: Tone[],
 *   copy?: string, paste?: boolean }} Update
 *
 * @typedef {{ type: "seen" } | { type: "step", frames: number } | { type: "pause" | "hurry", on: boolean }
 *   | { type: "speed", speed: number } | { type: "mouse", x: number, y: number, on: boolean, finger: boolean, amount: number, modifiers: number }
 *   | { type: "wheel", x: number, y: number, amount: number, modifiers: number } | { type: "paste", on: boolean, text: string }
 *   | { type: "key" | "release", key: string, modifiers?: number } | { type: "line", text: string }} Message
 */

/**
 * @template Items
 * @typedef {{ dropped: number, start: number, items: Items }} Stretch
 */

/** What a page knows before its first update. */
export function noStatus() {
  return {
    run: 0, title: "", width: 512, height: 342, frame: 0, speed: 1, paused: false, hurried: false,
    wantsPicture: false, game: false, wantsKeys: false, wantsMouse: false, wantsLine: false, typed: "", waiting: false,
    desktop: false, attended: false, handling: false, unsaved: false, idle: false, lines: 0, ended: false, reruns: false,
  };
}

/** @param {string} base64 */
export function bytesOf(base64) {
  const text = atob(base64);
  const bytes = new Uint8Array(text.length);
  for (let i = 0; i < text.length; i++) bytes[i] = text.charCodeAt(i);
  return bytes;
}
