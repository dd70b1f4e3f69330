// neonforth in a worker, wired to a player and to the user's files.

import type { mountPlayer } from "#player/player.js";
import { reasonOf } from "./dom.ts";
import type { Changes, Files } from "./files.ts";
import type { FromWorker, Outcome, ToWorker } from "./messages.ts";
import { type Runtime, RuntimeWorker } from "./runtime.ts";
import type { Shelf } from "./shelf.ts";

export type Player = ReturnType<typeof mountPlayer>;

/** How long a worker may take to hear that it is to stop, in milliseconds. Only one slow word after another keeps it. */
const patience = 1000;

const interrupts = (kind: ToWorker["kind"]) => kind !== "player" && kind !== "gif";

export interface Host {
  /** What a job may read, and what a program has done to that. */
  files(): Files;
  wrote(changes: Changes): void;
  /** With no outcome, the worker has gone, and its definitions with it. */
  done(outcome?: Outcome): void;
  /** Stop was not heeded, and that is why the worker has gone. */
  forced?(): void;
  handlingChanged?(): void;
  trouble(message: string): void;
}

export class Machine {
  readonly #runtime: Runtime;
  readonly #player: Player;
  readonly #host: Host;
  #worker: RuntimeWorker | undefined;
  /** Messages for a worker that is starting. */
  #waiting: ToWorker[] | undefined;
  /** The messages that stop what is running and have had no answer, oldest first, and the timer that waits for one. */
  #unheard: ToWorker[] = [];
  #alarm = 0;
  #gif: PromiseWithResolvers<Blob> | undefined;
  /** A program that goes on trying to write is not to bring the notice back. */
  #saidFull = false;
  #handling = false;

  constructor(runtime: Runtime, player: Player, host: Host) {
    this.#runtime = runtime;
    this.#player = player;
    this.#host = host;
  }

  /** Whether there is a system, or is about to be. A run or a load makes one. */
  get alive(): boolean {
    return Boolean(this.#worker ?? this.#waiting);
  }

  /** Whether a window's handler is taking long, while the system is at the prompt. */
  get handling(): boolean {
    return this.#handling;
  }

  send(kind: ToWorker["kind"], text = "") {
    if (!this.alive && (kind === "run" || kind === "load")) void this.#start();
    if (this.#waiting) return void this.#waiting.push({ kind, text });
    this.#post({ kind, text });
    if (this.#worker && interrupts(kind)) this.#alarm ||= window.setTimeout(() => this.#giveUp(), patience);
  }

  #post(message: ToWorker) {
    if (!this.#worker || !interrupts(message.kind)) return this.#worker?.send(message);
    this.#worker.send(message, this.#host.files());
    this.#unheard.push(message);
    this.#saidFull = false;
  }

  /** Has a running program see what the user or another tab does to the files, so that it replaces none unawares. */
  follow(shelf: Shelf) {
    for (const type of ["change", "saving"]) {
      shelf.addEventListener(type, () => this.#waiting ?? this.#worker?.share(this.#host.files()));
    }
  }

  /** Makes a GIF of the run as it is now, whatever runs meanwhile. Ask for one at a time. */
  gif(): Promise<Blob> {
    if (!this.alive) return Promise.reject(new Error("run the program first"));
    this.#gif = Promise.withResolvers();
    this.send("gif");
    return this.#gif.promise;
  }

  async #start() {
    this.#waiting = [];
    this.#player.connect((text) => this.send("player", text));
    try {
      this.#worker = new RuntimeWorker(await this.#runtime(), {
        message: (message) => this.#receive(message),
        files: (changes) => this.#host.wrote(changes),
      });
    } catch (error) {
      this.#fail(`neonforth cannot start: ${reasonOf(error)}. Run tries again`);
    }
  }

  #receive({ kind, bytes }: FromWorker) {
    const text = kind === "gif" ? "" : new TextDecoder().decode(bytes);
    switch (kind) {
      case "ready":
        return this.#sendWaiting();
      case "heard":
        return this.#noteAnswer();
      case "player":
        return this.#relay(text);
      case "done":
        // If a job is on its way to the worker, this is the end of the one before.
        if (this.#unheard.every((message) => message.kind === "stop")) this.#host.done(JSON.parse(text));
        return;
      case "gif":
        return this.#gif?.resolve(new Blob([bytes], { type: "image/gif" }));
      case "no-gif":
        return this.#gif?.reject(new Error(text));
      case "full":
        if (!this.#saidFull) this.#host.trouble(text);
        this.#saidFull = true;
        return;
      case "refusal":
        this.#noteAnswer();
        return this.#host.trouble(text);
      case "crash":
        return this.#fail(`neonforth has stopped, and its definitions are gone: ${text}`);
    }
  }

  #relay(update: string) {
    const { handling } = this.#player.receive(update);
    if (handling !== this.#handling) this.#setHandling(handling);
  }

  #setHandling(now: boolean) {
    this.#handling = now;
    this.#host.handlingChanged?.();
  }

  /** The player's messages go last, as the worker has no player until it has a program. */
  #sendWaiting() {
    const messages = this.#waiting?.toSorted((a, b) => Number(a.kind === "player") - Number(b.kind === "player")) ?? [];
    this.#waiting = undefined;
    for (const message of messages) this.#post(message);
  }

  #noteAnswer() {
    this.#unheard.shift();
    this.#silenceAlarm();
  }

  #silenceAlarm() {
    clearTimeout(this.#alarm);
    this.#alarm = 0;
  }

  #end(state: string) {
    this.#worker?.end();
    this.#worker = this.#waiting = undefined;
    this.#unheard = [];
    this.#silenceAlarm();
    this.#gif?.reject(new Error("neonforth was stopped before it was finished"));
    this.#player.disconnect(state);
    this.#setHandling(false);
  }

  #fail(message: string) {
    this.#end("Failed");
    this.#host.done();
    this.#host.trouble(message);
  }

  /** Ends a worker that does not listen. A program that was to run next gets a new one. */
  #giveUp() {
    const last = this.#unheard.at(-1);
    this.#end("Stopped");
    if (last?.kind === "run" || last?.kind === "load") return this.send(last.kind, last.text);
    this.#host.done();
    this.#host.forced?.();
  }
}
