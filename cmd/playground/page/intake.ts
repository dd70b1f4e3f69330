// How files from the user's computer come onto the shelf.

import { unzipSync } from "fflate";
import { tidyName } from "./exchange.ts";
import { isData, isForth, largestText, limit, stored, textOf } from "./files.ts";
import { notify } from "./notice.ts";
import { describe } from "./own.ts";
import type { Shelf } from "./shelf.ts";

function checkRoom(shelf: Shelf, files: number, bytes: number) {
  const used = [...shelf.files.values()].reduce((sum, file) => sum + file.bytes.length, 0);
  if (used + bytes > limit.bytes || shelf.files.size + files > limit.files)
    throw new Error(`your files are limited to ${limit.inWords}`);
}

function readText(file: File): Promise<string> {
  return new Promise((resolve, reject) => {
    const reader = new FileReader(); // which heeds a byte-order mark, as file.text() does not
    reader.onload = () => resolve(String(reader.result));
    reader.onerror = () => reject(reader.error);
    reader.readAsText(file, "utf-8");
  });
}

/** A program is made what the editor holds: UTF-8, with its lines ending in LF. */
async function takeProgram(shelf: Shelf, file: File): Promise<string> {
  if (file.size > largestText) throw new Error("it is larger than 1 MiB");
  const text = (await readText(file)).replace(/\r\n?/g, "\n");
  if (text.includes("\0")) throw new Error("it is not text, or is UTF-16 with no byte-order mark");
  if (text.includes("\uFFFD")) notify(`${file.name} is not all UTF-8. What could not be read is shown as \uFFFD.`, "trouble");
  const { name, bytes } = stored({ name: tidyName(file.name), text });
  const free = shelf.freeName(name, bytes);
  void shelf.put({ name: free, bytes });
  return free;
}

/** Takes back what Download all made. Nothing is replaced. */
function takeArchive(shelf: Shelf, archive: Uint8Array) {
  let [files, bytes] = [0, 0];
  const contents = unzipSync(archive, {
    filter({ name, originalSize }) {
      bytes += originalSize;
      checkRoom(shelf, ++files, bytes);
      return !name.endsWith("/");
    },
  });
  for (const [name, bytes] of Object.entries(contents))
    void shelf.put({ name: shelf.freeName(name, bytes), bytes: bytes.slice() });
  notify(`Your files now include the archive's ${Object.keys(contents).length}.`);
}

/** Returns the name that the file has on the shelf, if it is one for the editor. */
export async function take(shelf: Shelf, file: File): Promise<string | undefined> {
  checkRoom(shelf, 1, file.size);
  if (isForth(file.name)) return takeProgram(shelf, file);
  const data = { name: file.name, bytes: new Uint8Array(await file.arrayBuffer()) };
  if (/\.zip$/i.test(file.name)) return void takeArchive(shelf, data.bytes);
  const isText = textOf(data) !== undefined;
  if (isText && !file.name.includes(".")) return takeProgram(shelf, file);
  // Programs know a picture or a font by its name, so a newer one takes that over, unless the older was made here.
  const replaces = isData(data.name) && !shelf.files.get(data.name)?.written;
  if (!replaces) data.name = shelf.freeName(data.name, data.bytes);
  void shelf.put(data);
  if (isText) return data.name;
  notify(`${data.name} is among your files. ${describe(data)}`);
  return undefined;
}
