// The program's tones.

/** @import { Tone } from "#player/protocol.js" */

export class Speaker {
  /** Queued tones have a clock of their own, which stops while the run is paused.
   * @type {{ effects: AudioContext, tune: AudioContext } | undefined} */
  #audio;
  /** What the queued tones sound through, so that they can be cut off together. @type {GainNode | undefined} */
  #queue;
  #tuneEnd = 0;
  #held = false;
  #wanted = false;

  constructor() {
    // Safari starts a context only inside a gesture. After that it can be suspended and resumed at any time.
    for (const type of ["keydown", "pointerdown", "pointerup", "click"]) addEventListener(type, () => this.#wake(), { capture: true });
  }

  /** Whether there has been a tone, and the browser is still silent, as it is until the first click or key. */
  get muted() { return this.#wanted && !this.#audio; }

  #wake() {
    if (!navigator.userActivation.hasBeenActive) return;
    const first = !this.#audio;
    this.#audio ??= { effects: new AudioContext(), tune: new AudioContext() };
    if (!first && !this.#wanted) return;
    const contexts = this.#held && !first ? [this.#audio.effects] : Object.values(this.#audio);
    void Promise.all(contexts.map(context => context.resume())).then(() => this.#settle());
  }

  /** A page that has made no sound keeps no context running. */
  #settle() {
    if (!this.#audio) return;
    const { effects, tune } = this.#audio;
    void (this.#wanted ? effects.resume() : effects.suspend());
    void (this.#wanted && !this.#held ? tune.resume() : tune.suspend());
  }

  /** @param {Tone} tone */
  play({ hz, seconds, queued, hush }) {
    if (hush) return this.hush();
    if (!this.#wanted) {
      this.#wanted = true;
      this.#settle();
    }
    if (!this.#audio) return; // held tones would later all sound at once
    const { effects, tune } = this.#audio;
    if (!queued) return buzz(effects.destination, hz, effects.currentTime, seconds);
    if (!this.#queue) {
      this.#queue = new GainNode(tune);
      this.#queue.connect(tune.destination);
    }
    const start = Math.max(this.#tuneEnd, tune.currentTime);
    this.#tuneEnd = start + seconds;
    if (hz) buzz(this.#queue, hz, start, seconds - Math.min(seconds / 8, 0.02)); // or two equal notes would be one
  }

  /** Suspends the queued tones, or lets them go on. @param {boolean} held */
  hold(held) {
    if (held === this.#held) return;
    this.#held = held;
    this.#settle();
  }

  hush() {
    this.#queue?.disconnect();
    this.#queue = undefined;
    this.#tuneEnd = 0;
  }
}

/** @param {AudioNode} into @param {number} hz @param {number} start @param {number} seconds */
function buzz(into, hz, start, seconds) {
  const oscillator = new OscillatorNode(into.context, { type: "square", frequency: hz });
  const volume = new GainNode(into.context, { gain: 0.06 });
  volume.gain.setTargetAtTime(0, start + seconds, 0.004); // a sudden stop clicks
  oscillator.connect(volume).connect(into);
  oscillator.start(start);
  oscillator.stop(start + seconds + 0.03);
}
