// The worker's script. It is sent the compiled module, and from then on Go takes the messages.

import type { FromWorker } from "./messages.ts";

/** From Go's wasm_exec.js, which the builder puts before this. */
declare const Go: new () => { importObject: WebAssembly.Imports; run(instance: WebAssembly.Instance): Promise<void> };

function crash(reason: unknown) {
  postMessage({ kind: "crash", bytes: new TextEncoder().encode(String(reason)) } satisfies FromWorker);
}

self.onmessage = async ({ data }: MessageEvent<WebAssembly.Module>) => {
  try {
    const go = new Go();
    await go.run(await WebAssembly.instantiate(data, go.importObject));
    crash("it may have run out of memory");
  } catch (error) {
    crash(error);
  }
};
