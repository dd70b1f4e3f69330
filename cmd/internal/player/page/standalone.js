// The player as a whole page: the window, and a recording.

import { mountPlayer } from "#player/player.js";
import { bytesOf } from "#player/protocol.js";

/** Shows the program that serves this page. */
export function showWindow() {
  const player = mountPlayer(document.body);
  const socket = new WebSocket(`ws://${location.host}${location.pathname}feed`);
  player.connect(text => { if (socket.readyState === WebSocket.OPEN) socket.send(text); });
  socket.onmessage = ({ data }) => {
    const title = `${player.receive(String(data)).title} – neonforth`;
    if (document.title !== title) document.title = title;
  };
  socket.onclose = ({ reason }) => player.disconnect(reason || "Disconnected");
  // A page that the browser kept for its Back button must not count as watching.
  addEventListener("pagehide", () => socket.close());
  addEventListener("pageshow", ({ persisted }) => { if (persisted) location.reload(); });
  player.focus();
}

/** Plays the run that is inside this page. */
export async function showRecording() {
  const player = mountPlayer(document.body);
  player.focus();
  try {
    const compressed = new Blob([bytesOf(document.getElementById("recording")?.textContent ?? "")]);
    const updates = await new Response(compressed.stream().pipeThrough(new DecompressionStream("gzip"))).text();
    for (const update of updates.trimEnd().split("\n")) player.receive(update);
  } catch {
    return player.disconnect("This file is damaged");
  }
  if (!matchMedia("(prefers-reduced-motion: reduce)").matches) player.play();
}
