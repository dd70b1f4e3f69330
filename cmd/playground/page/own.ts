// The user's files as the user sees them, in the playground and in a turnkey page: the list, downloads, and what is not saved.

import { zipSync } from "fflate";
import { download } from "#player/markup.js";
import { choice, offer } from "./chooser.ts";
import { button, byId, element } from "./dom.ts";
import { type StoredFile, textOf } from "./files.ts";
import { stand } from "./notice.ts";
import type { Shelf } from "./shelf.ts";

export function downloadFile({ name, bytes }: StoredFile) {
  download(name.replace(/.*\//, ""), new Blob([bytes], { type: "application/octet-stream" })); // text/plain would gain .txt
}

function downloadAll(shelf: Shelf) {
  const files = Object.fromEntries([...shelf.files].map(([name, { bytes }]) => [name, bytes]));
  download("neonforth-files.zip", new Blob([zipSync(files, { level: 0 })], { type: "application/zip" }));
}

export function describe({ name, bytes }: StoredFile): string {
  const word = /\.png$/i.test(name) ? "load-png" : /\.(ttf|otf)$/i.test(name) && "load-font";
  return word ? `A program loads it with s" ${name}" ${word}` : `${bytes.length.toLocaleString("en")} bytes`;
}

/** Lists the files. `open`, where there is an editor, takes a text that is chosen. */
export function offerOwn(shelf: Shelf, open?: (name: string) => void, removed?: (name: string) => void) {
  const remove = (name: string) => {
    if (!confirm(`Delete ${name} from this browser?`)) return;
    void shelf.remove(name);
    removed?.(name);
    offerOwn(shelf, open, removed);
  };
  const files = [...shelf.files.values()].sort((a, b) => a.name.localeCompare(b.name));
  const items = files.map((file) => {
    const { name } = file;
    const text = open && textOf(file);
    const entry =
      open && text !== undefined
        ? choice({ name, text }, open)
        : element("div", "choice", element("b", "", name), element("span", "", describe(file)));
    const actions = [button("download", "Download", () => downloadFile(file)), button("remove", "Delete", () => remove(name))];
    for (const action of actions) action.ariaLabel = `${action.textContent} ${name}`;
    return element("li", "", entry, ...actions);
  });
  Object.assign(byId("download-all", HTMLButtonElement), { hidden: files.length === 0, onclick: () => downloadAll(shelf) });
  offer("Your files", "own", items);
}

function unsavedMessage({ unsaved, full, readable }: Shelf): string | undefined {
  const shown = 3;
  const names = unsaved.slice(0, shown).join(", ") + (unsaved.length > shown ? ` and ${unsaved.length - shown} more` : "");
  const cause = !readable
    ? "This browser gives the page no storage"
    : full
      ? "This browser's storage is full"
      : "Storage has failed";
  return names ? `Not saved: ${names}. ${cause}, so download what matters before you close the page.` : undefined;
}

/** Says which files are not saved, for as long as that is true, and asks before the page is left with any. */
export function warnOfUnsaved(shelf: Shelf) {
  const rescue = button("outlined", "Download all", () => downloadAll(shelf));
  shelf.addEventListener("saving", () => stand("unsaved", unsavedMessage(shelf), rescue));
  addEventListener("beforeunload", (event) => {
    if (shelf.unsaved.length > 0) event.preventDefault();
  });
}
