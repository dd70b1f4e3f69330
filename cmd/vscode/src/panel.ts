// Runs in the player's panel before the window's own script, and stands in for the web socket that that opens.

import type { FromPanel, ToPanel } from "./messages.ts";

declare function acquireVsCodeApi(): { postMessage(message: FromPanel): void };
const extension = acquireVsCodeApi();

class RelayedSocket {
  static readonly OPEN = 1;
  readonly readyState = RelayedSocket.OPEN;
  onmessage?: (event: { data: string }) => void;
  onclose?: (event: { reason: string }) => void;

  constructor() {
    addEventListener("message", ({ data }: MessageEvent<ToPanel>) => {
      if (data.kind === "update") this.onmessage?.({ data: data.text });
      if (data.kind === "closed") this.onclose?.({ reason: data.text });
    });
    extension.postMessage({ kind: "connect" });
  }

  send(text: string) {
    extension.postMessage({ kind: "send", text });
  }

  /** The extension closes the real one. */
  close() {}
}

Object.assign(globalThis, { WebSocket: RelayedSocket });

// The player takes the keyboard when it loads, which here would be from the editor.
const focus = HTMLElement.prototype.focus;
HTMLElement.prototype.focus = function (options) {
  if (document.hasFocus()) focus.call(this, options);
};
