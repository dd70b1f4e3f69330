// What the controls mean: which frame is shown, and whether the program or the recording moves it on.

import { Film, dueBy } from "#player/film.js";
import { noStatus } from "#player/protocol.js";
/** @import { Message, Status, Update } from "#player/protocol.js" */
/** @import { Speaker } from "#player/speaker.js" */

const loopRest = 1000; // milliseconds for which the last frame stays before a loop starts again
const maxChord = 8; // tones that a replay starts at once

export class Deck {
  film = new Film();
  /** @type {Status} */
  status = noStatus();
  /** Why the feed has gone, if it has. */
  lost = "";
  /** What the hint is to say in place of its usual text. */
  remark = "";
  speed = 1;
  looping = false;
  /** Whether the latest line at the prompt has answered in words, and drawn nothing. */
  reading = false;
  /** The frame that was the latest when that line began. */
  #frameAtLine = 0;
  /** Whether the program has asked for a line, and may be about to ask for another. */
  #conversing = false;
  /** The frame that the viewer went back to, or null for the latest. @type {number | null} */
  #chosen = null;
  /** How far a replay has come, in the run's milliseconds, or null if there is none. @type {number | null} */
  #clock = null;
  /** @type {((text: string) => void) | null} */
  #post = null;
  #speaker;

  /** @param {Speaker} speaker */
  constructor(speaker) { this.#speaker = speaker; }

  get position() { return this.#chosen === null ? this.film.last : Math.max(this.#chosen, this.film.first); }
  get atEnd() { return this.position === this.film.last; }
  get replaying() { return this.#clock !== null; }
  /** Whether the program is there and is not at the prompt, unless its windows are live there. */
  get live() { return this.#post !== null && this.status.run > 0 && !this.status.ended && (!this.status.idle || this.status.attended); }
  /** Whether the viewer sees the program as it is now, so that input makes sense. */
  get following() { return this.live && this.#chosen === null; }
  /** Whether keys are the program's, and no shortcuts. The viewer takes them back by pausing it. */
  get hasKeys() { return this.following && this.status.wantsKeys && !this.status.paused; }
  /** Whether they go to its windows. */
  get hasDesktop() { return this.hasKeys && this.status.desktop && !this.asking; }
  /** Whether the field for a line is open. It stays between two questions, or what is typed early would work the shortcuts. */
  get asking() { return this.following && this.#conversing; }
  get playing() { return this.replaying || (this.following && !this.status.paused); }
  get paused() { return !this.replaying && (!this.atEnd || (this.live && this.status.paused)); }
  get canPlay() { return this.live || this.film.frames.length > 1 || this.film.score.length > 0; }

  /** @param {((text: string) => void) | null} post */
  connect(post) {
    this.#post = post;
    this.lost = "";
    this.status = noStatus();
    this.#forget();
    if (this.speed !== 1) this.setSpeed(this.speed);
  }

  /** @param {string} reason */
  disconnect(reason) {
    this.#post = null;
    this.lost = reason;
  }

  /** @param {Message} message */
  send(message) { this.#post?.(JSON.stringify(message)); }

  /** @param {Update} update */
  receive(update) {
    const before = this.status;
    const wasFollowing = this.following;
    if (update.run !== before.run) this.#forget();
    this.film.add(update);
    this.status = update;
    if (update.speed !== before.speed) this.speed = update.speed;
    // A line has been entered at the prompt, or another page has set the program going.
    if (update.lines !== before.lines || (this.live && !update.paused && before.paused)) this.#follow();
    this.#noteDialogue(before, update);
    if (wasFollowing || this.following) for (const tone of update.tones ?? []) this.#speaker.play(tone);
    if (update.fault && !before.fault) this.#speaker.hush();
    if (wasFollowing && !this.live && this.looping && this.canPlay) this.#clock = this.film.end;
    this.send({ type: "seen" });
  }

  /** @param {Status} before @param {Status} now */
  #noteDialogue(before, now) {
    const movedOn = now.frame !== before.frame || now.wantsKeys || now.wantsMouse || now.lines !== before.lines || !this.live;
    this.#conversing = now.wantsLine || (this.#conversing && !movedOn);
    if (now.lines !== before.lines) this.#frameAtLine = before.frame;
    if (!now.lines || now.frame !== this.#frameAtLine || now.wantsPicture !== before.wantsPicture) this.reading = false;
    else if (now.idle || now.wantsLine) this.reading = true;
  }

  #forget() {
    this.#conversing = false;
    this.remark = "";
    this.film = new Film();
    this.#speaker.hush();
    this.#follow();
  }

  #follow() { this.#chosen = this.#clock = null; }

  /** Goes to the end, and lets the program go on. */
  resume() {
    this.#follow();
    if (this.live) this.send({ type: "pause", on: false });
  }

  play() {
    if (this.live && this.atEnd) {
      this.resume();
    } else if (this.canPlay) {
      if (this.atEnd) this.#rewind();
      else this.#clock = this.film.frame(this.position)?.at ?? 0;
    }
  }

  #rewind() {
    this.#speaker.hush();
    this.#clock = this.film.start - 1;
    this.#chosen = this.film.first;
  }

  pause() {
    this.#clock = null;
    if (this.atEnd) this.#chosen = null;
    if (this.live && !this.status.paused) this.send({ type: "pause", on: true });
  }

  toggle() {
    if (this.playing) this.pause();
    else this.play();
  }

  /** Going back pauses the program, or it would run on unseen. @param {number} number */
  seek(number) {
    if (!this.live) this.#speaker.hush();
    this.#clock = null;
    this.#chosen = number < this.film.last && this.film.frames.length > 1 ? number : null;
    if (this.#chosen !== null) this.pause();
  }

  /** @param {number} frames */
  step(frames) {
    if (frames > 0 && this.atEnd && this.live) {
      this.#follow();
      this.send({ type: "step", frames });
    } else {
      this.seek(this.position + frames);
    }
  }

  hurry() {
    if (!this.live) return;
    this.#follow();
    this.send({ type: "hurry", on: !this.status.hurried });
  }

  /** @param {number} speed */
  setSpeed(speed) {
    this.speed = speed;
    this.send({ type: "speed", speed });
  }

  /** Moves a replay on. One that catches up with the program lets that go on. @param {number} milliseconds */
  advance(milliseconds) {
    if (this.#clock === null) return;
    const { frames, score, first, end } = this.film;
    const from = this.#clock;
    this.#clock += milliseconds * this.speed;
    this.#chosen = first + Math.max(dueBy(frames, this.#clock) - 1, 0);
    const due = score.slice(dueBy(score, from), dueBy(score, this.#clock));
    for (const [i, tone] of due.entries()) {
      if (tone.queued || tone.hush || i >= due.length - maxChord) this.#speaker.play({ ...tone, seconds: tone.seconds / this.speed });
    }
    if (this.#clock < end) return;
    if (this.live) this.play();
    else if (!this.looping) this.#follow();
    else if (this.#clock > end + loopRest * this.speed) this.#rewind();
  }
}
