// Moves to the shelf the files that the first release kept in localStorage. Each was a key "neonforth file NAME", whose
// value was the text or, for a picture or a font, the bytes in base 64.

import { bytesOf } from "#player/protocol.js";
import { stored } from "./files.ts";
import type { Shelf } from "./shelf.ts";

const prefix = "neonforth file ";

function oldEntries(): [key: string, text: string][] {
  try {
    return Object.entries(localStorage).filter(([key]) => key.startsWith(prefix));
  } catch {
    return []; // a browser that forbids storage has none
  }
}

export async function migrate(shelf: Shelf) {
  for (const [key, text] of oldEntries()) {
    const name = key.slice(prefix.length);
    const bytes = /\.(png|ttf|otf)$/i.test(name) ? bytesOf(text) : stored({ name, text }).bytes;
    const moved = await shelf.put({ name: shelf.freeName(name, bytes), bytes });
    if (moved) localStorage.removeItem(key);
  }
}
