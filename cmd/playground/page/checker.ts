// The checker, in a worker of its own, so that it neither waits for a running program nor holds one up.

import type { Files } from "./files.ts";
import type { FromWorker, Mark, Program } from "./messages.ts";
import { type Runtime, RuntimeWorker } from "./runtime.ts";

/** In milliseconds: the pause in typing that starts a check, and the silence after which the worker gives back its memory. */
const pause = 500;
const lifetime = 20_000;

export class Checker {
  readonly #runtime: Runtime;
  readonly #subject: () => [Program, Files];
  readonly #found: (marks: Mark[]) => void;
  #worker: RuntimeWorker | undefined;
  /** Whether the worker is starting or checking, and whether there is a text that it has not been given. */
  #busy = false;
  #due = false;
  #timer = 0;
  #alarm = 0;
  /** Whether the text has changed since the worker was given it. */
  #stale = false;

  constructor(runtime: Runtime, subject: () => [Program, Files], found: (marks: Mark[]) => void) {
    this.#runtime = runtime;
    this.#subject = subject;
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
    const [program, files] = this.#subject();
    this.#worker.send({ kind: "check", text: JSON.stringify(program) }, files);
  }

  /** A run reports a runtime that cannot start. Here there are only no marks. */
  async #start() {
    const module = await this.#runtime().catch(() => undefined);
    if (module) this.#worker ??= new RuntimeWorker(module, { message: (message) => this.#receive(message) });
    else this.#busy = this.#due = false;
  }

  #receive({ kind, bytes }: FromWorker) {
    if (kind === "problems" && !this.#stale) this.#found(JSON.parse(new TextDecoder().decode(bytes)));
    if (kind !== "problems" && kind !== "ready") return;
    this.#busy = false;
    this.#proceed();
  }

  /** Ends a worker that is idle, stuck or has crashed. */
  #end() {
    this.#worker?.end();
    this.#worker = undefined;
    this.#busy = false;
    this.#proceed();
  }
}
