// The program's tones.

/** @import { Tone } from "./protocol.js" */

export class Speaker {
  /** @type {AudioContext | undefined} */
  #audio;
  #missed = false;

  /** Whether there has been a tone, and the browser is still silent, as it is until the first click or key. */
  get muted() { return this.#missed && !navigator.userActivation.hasBeenActive; }

  /** @param {Tone} tone */
  play({ hz, seconds }) {
    this.#missed = !navigator.userActivation.hasBeenActive;
    if (this.#missed) return; // held tones would later all sound at once
    this.#audio ??= new AudioContext();
    const audio = this.#audio;
    void audio.resume();
    const end = audio.currentTime + seconds;
    const oscillator = new OscillatorNode(audio, { type: "square", frequency: hz });
    const volume = new GainNode(audio, { gain: 0.06 });
    volume.gain.setTargetAtTime(0, end, 0.004); // a sudden stop clicks
    oscillator.connect(volume).connect(audio.destination);
    oscillator.start();
    oscillator.stop(end + 0.03);
  }
}
