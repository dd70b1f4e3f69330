// The worker's script. It is sent the compiled module. From then on Go takes the messages, but for those about files.

import { Disk } from "./disk.ts";
import { limit } from "./files.ts";
import { instantiateGo } from "./host.js";
import type { FileMessage, FromWorker, ToWorker } from "./messages.ts";

/** From Go's wasm_exec.js, which the builder puts before this. */
declare const Go: new () => { importObject: WebAssembly.Imports; run(instance: WebAssembly.Instance): Promise<void> };
declare const fs: Parameters<Disk["install"]>[0];

function say(kind: FromWorker["kind"], text: string) {
  postMessage({ kind, bytes: new TextEncoder().encode(text) } satisfies FromWorker);
}

const disk = new Disk({
  changed: (changes) => postMessage({ kind: "files", changes } satisfies FileMessage),
  full: () => say("full", `your files have reached their limit, which is ${limit.inWords}`),
});
disk.install(fs);

/** Go sends its messages through this, so that the page has a job's files before it hears that the job is done. */
Object.assign(globalThis, {
  tellPage(kind: FromWorker["kind"], bytes: FromWorker["bytes"]) {
    if (kind === "done") disk.report();
    postMessage({ kind, bytes } satisfies FromWorker, { transfer: [bytes.buffer] });
  },
});

addEventListener("message", (event: MessageEvent<ToWorker | FileMessage>) => {
  if (event.data.kind !== "files") return;
  event.stopImmediatePropagation();
  disk.apply(event.data.changes);
});

self.onmessage = async ({ data }: MessageEvent<WebAssembly.Module>) => {
  try {
    const go = new Go();
    await go.run(await instantiateGo(data, go.importObject));
    say("crash", "it may have run out of memory");
  } catch (error) {
    say("crash", String(error));
  }
};
