// neonforth as WebAssembly, and a worker that runs it.

import type { Changes, Files, StoredFile } from "./files.ts";
import type { FileMessage, FromWorker, ToWorker } from "./messages.ts";

export type Runtime = () => Promise<WebAssembly.Module>;

/** Compiles the runtime while it arrives. It comes compressed, since a plain file server would not compress it. */
async function compile({ ok, status, body }: Response): Promise<WebAssembly.Module> {
  if (!ok || !body) throw new Error(`the server answered ${status} when asked for the runtime`);
  const headers = { "Content-Type": "application/wasm" };
  return WebAssembly.compileStreaming(new Response(body.pipeThrough(new DecompressionStream("gzip")), { headers }));
}

/** Starts to get the runtime. After a failure, whoever needs it next has it fetched again. */
export function loadRuntime(get: (again: boolean) => Promise<Response>): Runtime {
  let module: Promise<WebAssembly.Module> | undefined;
  const attempt = (again: boolean) => {
    const result = get(again).then(compile);
    result.catch(() => {
      module = undefined;
    });
    return result;
  };
  module = attempt(false);
  return () => (module ??= attempt(true));
}

interface Listener {
  message(message: FromWorker): void;
  files?(changes: Changes): void;
}

/** A worker says "ready" when it can be sent messages. */
export class RuntimeWorker {
  readonly #worker: Worker;
  /** The files as the worker has them. */
  readonly #has = new Map<string, StoredFile | undefined>();

  constructor(module: WebAssembly.Module, listener: Listener) {
    const script = new Blob(WebAssembly.Module.customSections(module, "neonforth.worker"), { type: "text/javascript" });
    this.#worker = new Worker(URL.createObjectURL(script));
    this.#worker.onerror = ({ message }) => listener.message({ kind: "crash", bytes: new TextEncoder().encode(message) });
    this.#worker.onmessage = ({ data }: MessageEvent<FromWorker | FileMessage>) => {
      if (data.kind !== "files") return listener.message(data);
      this.#note(data.changes);
      listener.files?.(data.changes);
    };
    this.#worker.postMessage(module);
  }

  #note(changes: Changes) {
    for (const [name, file] of changes) this.#has.set(name, file);
  }

  /** Sends whatever it takes for the worker to have these files. */
  share(files: Files) {
    const changed = [...this.#has.keys(), ...files.keys()].filter((name) => files.get(name) !== this.#has.get(name));
    const changes: Changes = new Map(changed.map((name) => [name, files.get(name)]));
    if (changes.size > 0) this.#worker.postMessage({ kind: "files", changes } satisfies FileMessage);
    this.#note(changes);
  }

  send(message: ToWorker, files?: Files) {
    if (files) this.share(files);
    this.#worker.postMessage(message);
  }

  end() {
    this.#worker.terminate();
  }
}
