// The program's tones.

/** @import { Tone } from "./protocol.js" */

export class Speaker {
  /** @type {AudioContext | undefined} */
  #effects;
  /** Queued tones have a clock of their own, which stops while the run is paused. @type {AudioContext | undefined} */
  #tune;
  #tuneEnd = 0;
  #held = false;
  #missed = false;

  /** Whether there has been a tone, and the browser is still silent, as it is until the first click or key. */
  get muted() { return this.#missed && !navigator.userActivation.hasBeenActive; }

  /** @param {Tone} tone */
  play({ hz, seconds, queued, hush }) {
    if (hush) return this.hush();
    this.#missed = !navigator.userActivation.hasBeenActive;
    if (this.#missed) return; // held tones would later all sound at once
    if (queued) {
      this.#tune ??= new AudioContext();
      void (this.#held ? this.#tune.suspend() : this.#tune.resume());
      const start = Math.max(this.#tuneEnd, this.#tune.currentTime);
      this.#tuneEnd = start + seconds;
      if (hz) buzz(this.#tune, hz, start, seconds - Math.min(seconds / 8, 0.02)); // or two equal notes would be one
    } else {
      this.#effects ??= new AudioContext();
      void this.#effects.resume();
      buzz(this.#effects, hz, this.#effects.currentTime, seconds);
    }
  }

  /** Suspends the queued tones, or lets them go on. @param {boolean} held */
  hold(held) {
    if (held !== this.#held) void (held ? this.#tune?.suspend() : this.#tune?.resume());
    this.#held = held;
  }

  hush() {
    void this.#tune?.close();
    this.#tune = undefined;
    this.#tuneEnd = 0;
  }
}

/** @param {AudioContext} audio @param {number} hz @param {number} start @param {number} seconds */
function buzz(audio, hz, start, seconds) {
  const oscillator = new OscillatorNode(audio, { type: "square", frequency: hz });
  const volume = new GainNode(audio, { gain: 0.06 });
  volume.gain.setTargetAtTime(0, start + seconds, 0.004); // a sudden stop clicks
  oscillator.connect(volume).connect(audio.destination);
  oscillator.start(start);
  oscillator.stop(start + seconds + 0.03);
}
