// The checker, in a worker of its own, so that it neither waits for a running program nor holds one up.

import { startWorker } from "./machine.ts";
import type { FromWorker, Mark, Program, ToWorker } from "./messages.ts";

/** In milliseconds: the pause in typing that starts a check, and the silence after which the worker gives back its memory. */
const pause = 500;
const lifetime = 20_000;

export class Checker {
  readonly #module: Promise<WebAssembly.Module>;
  readonly #program: () => Program;
  readonly #found: (marks: Mark[]) => void;
  #worker: Worker | undefined;
  /** Whether the worker is starting or checking, and whether there is a text that it has not been given. */
  #busy = false;
  #due = false;
  #timer = 0;
  #alarm = 0;
  /** Whether the text has changed since the worker was given it. */
  #stale = false;

  constructor(module: Promise<WebAssembly.Module>, program: () => Program, found: (marks: Mark[]) => void) {
    this.#module = module;
    this.#program = program;
    this.#found = found;
  }

  /** Says that the text has changed. */
  soon() {
    this.#stale = true;
    this.#due = false;
    clearTimeout(this.#timer);
    this.#timer = window.setTimeout(() => {
      this.#due = true;
      this.#proceed();
    }, pause);
  }

  #proceed() {
    if (this.#busy || !this.#due) return;
    this.#busy = true;
    clearTimeout(this.#alarm);
    this.#alarm = window.setTimeout(() => this.#end(), lifetime);
    if (!this.#worker) return void this.#start();
    this.#due = this.#stale = false;
    this.#worker.postMessage({ kind: "check", text: JSON.stringify(this.#program()) } satisfies ToWorker);
  }

  /** A run reports a runtime that cannot start. Here there are only no marks. */
  async #start() {
    const module = await this.#module.catch(() => undefined);
    if (!module || this.#worker) return;
    this.#worker = startWorker(module);
    this.#worker.onmessage = ({ data: { kind, bytes } }: MessageEvent<FromWorker>) => {
      if (kind === "problems" && !this.#stale) this.#found(JSON.parse(new TextDecoder().decode(bytes)));
      if (kind !== "problems" && kind !== "ready") return;
      this.#busy = false;
      this.#proceed();
    };
  }

  /** Ends a worker that is idle, stuck or has crashed. */
  #end() {
    this.#worker?.terminate();
    this.#worker = undefined;
    this.#busy = false;
    this.#proceed();
  }
}
