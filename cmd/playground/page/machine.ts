// neonforth in a worker, wired to a player.

import type { mountPlayer } from "../../internal/player/page/player.js";
import { reasonOf } from "./dom.ts";
import type { Entry, FromWorker, Outcome, ToWorker } from "./messages.ts";

export type Player = ReturnType<typeof mountPlayer>;

/** How long a worker may take to hear that it is to stop, in milliseconds. Only one slow word after another keeps it. */
const patience = 1000;

export interface Listener {
  /** The program has begun to ask for keys or a line. */
  wantsInput?(): void;
  words?(entries: Entry[]): void;
  /** With no outcome, the worker has gone, and its definitions with it. */
  done?(outcome?: Outcome): void;
  gif?(file: Blob): void;
  trouble(message: string): void;
}

/** Compiles the runtime while it arrives. It comes compressed, since a plain file server would not compress it. */
export async function compileRuntime(packed: Response | Promise<Response>): Promise<WebAssembly.Module> {
  const { ok, status, body } = await packed;
  if (!ok || !body) throw new Error(`the server answered ${status} when asked for the runtime`);
  const headers = { "Content-Type": "application/wasm" };
  return WebAssembly.compileStreaming(new Response(body.pipeThrough(new DecompressionStream("gzip")), { headers }));
}

/** The worker's script is inside the runtime. It says "ready" when it can be sent messages. */
export function startWorker(module: WebAssembly.Module): Worker {
  const script = new Blob(WebAssembly.Module.customSections(module, "neonforth.worker"), { type: "text/javascript" });
  const worker = new Worker(URL.createObjectURL(script));
  worker.postMessage(module);
  return worker;
}

export class Machine {
  readonly #module: Promise<WebAssembly.Module>;
  readonly #player: Player;
  readonly #listener: Listener;
  #worker: Worker | undefined;
  /** Messages for a worker that is starting. */
  #waiting: ToWorker[] | undefined;
  /** The latest message that stops what is running, and the timer that waits for the worker to hear it. */
  #latest: ToWorker | undefined;
  #alarm = 0;
  #wantedInput = false;

  constructor(module: Promise<WebAssembly.Module>, player: Player, listener: Listener) {
    this.#module = module;
    this.#player = player;
    this.#listener = listener;
  }

  /** Whether there is a system, or is about to be. A run or a load makes one. */
  get alive(): boolean {
    return Boolean(this.#worker ?? this.#waiting);
  }

  send(kind: ToWorker["kind"], text = "") {
    if (!this.alive && (kind === "run" || kind === "load")) void this.#start();
    if (this.#waiting) this.#waiting.push({ kind, text });
    else this.#worker?.postMessage({ kind, text } satisfies ToWorker);
    if (this.#worker && !this.#waiting && kind !== "player" && kind !== "gif") {
      this.#latest = { kind, text };
      this.#alarm ||= window.setTimeout(() => this.#giveUp(), patience);
    }
  }

  async #start() {
    this.#waiting = [];
    this.#player.connect((text) => this.send("player", text));
    try {
      this.#worker = startWorker(await this.#module);
      this.#worker.onmessage = ({ data }: MessageEvent<FromWorker>) => this.#receive(data);
      this.#worker.onerror = ({ message }) => this.#fail(`neonforth has stopped: ${message}`);
    } catch (error) {
      this.#fail(`neonforth cannot start: ${reasonOf(error)}`);
    }
  }

  #receive({ kind, bytes }: FromWorker) {
    const text = kind === "gif" ? "" : new TextDecoder().decode(bytes);
    switch (kind) {
      case "ready":
        return this.#sendWaiting();
      case "heard":
        return this.#silenceAlarm();
      case "player":
        return this.#show(text);
      case "words":
        return this.#listener.words?.(JSON.parse(text));
      case "done":
        return this.#listener.done?.(JSON.parse(text));
      case "gif":
        return this.#listener.gif?.(new Blob([bytes], { type: "image/gif" }));
      case "refusal":
        this.#silenceAlarm();
        return this.#listener.trouble(text);
      case "crash":
        return this.#fail(`neonforth has stopped: ${text}`);
    }
  }

  /** The player's messages go last, as the worker has no player until it has a program. */
  #sendWaiting() {
    const messages = this.#waiting?.toSorted((a, b) => Number(a.kind === "player") - Number(b.kind === "player")) ?? [];
    this.#waiting = undefined;
    for (const message of messages) this.#worker?.postMessage(message);
  }

  #show(text: string) {
    const { wantsKeys, wantsLine } = this.#player.receive(text);
    if ((wantsKeys || wantsLine) && !this.#wantedInput) this.#listener.wantsInput?.();
    this.#wantedInput = wantsKeys || wantsLine;
  }

  #silenceAlarm() {
    clearTimeout(this.#alarm);
    this.#alarm = 0;
  }

  #end(state: string) {
    this.#worker?.terminate();
    this.#worker = this.#waiting = undefined;
    this.#silenceAlarm();
    this.#player.disconnect(state);
  }

  #fail(message: string) {
    this.#end("Failed");
    this.#listener.done?.();
    this.#listener.trouble(message);
  }

  /** Ends a worker that does not listen. A program that was to run next gets a new one. */
  #giveUp() {
    const last = this.#latest;
    this.#end("Stopped");
    if (last?.kind === "run" || last?.kind === "load") return this.send(last.kind, last.text);
    this.#listener.done?.();
  }
}
