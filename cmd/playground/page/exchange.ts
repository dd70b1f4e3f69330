// How programs come into the playground and leave it: as files, and in links.
//
// A link's fragment is `name=NAME&code=CODE`, where CODE is the text in UTF-8, compressed with raw DEFLATE and
// written in base64url. A fragment is never sent to a server.

import { bytesOf } from "../../internal/player/page/protocol.js";
import { isData, type SourceFile } from "./shelf.ts";

const largest = 1 << 20;
const tooLarge = "it is larger than 1 MiB";

export const base64Of = (bytes: Uint8Array) => btoa(Array.from(bytes, (byte) => String.fromCharCode(byte)).join(""));

/** A name that include can be given, and whose ending says the dialect. */
export function tidyName(name: string): string {
  const longest = 80;
  const tidy = name
    .trim()
    .replace(/[\s/\\\p{Cc}]+/gu, "-")
    .slice(-longest)
    .replace(/^\.*$/, "program");
  return tidy.includes(".") && !isData(tidy) ? tidy : `${tidy}.nf`;
}

export async function readFile(file: File): Promise<SourceFile> {
  if (file.size > largest) throw new Error(tooLarge);
  const text = await new Promise<string>((resolve, reject) => {
    const reader = new FileReader(); // which heeds a byte-order mark, as file.text() does not
    reader.onload = () => resolve(String(reader.result));
    reader.onerror = () => reject(reader.error);
    reader.readAsText(file, "utf-8");
  });
  if (text.includes("\0")) throw new Error("it is not text, a PNG or a font, or is UTF-16 with no byte-order mark");
  return { name: tidyName(file.name), text: text.replace(/\r\n?/g, "\n") };
}

export async function readData(file: File): Promise<SourceFile> {
  if (file.size > largest) throw new Error(tooLarge);
  return { name: file.name, text: base64Of(new Uint8Array(await file.arrayBuffer())) };
}

export async function toFragment({ name, text }: SourceFile): Promise<string> {
  const plain = new Blob([text]);
  if (plain.size > largest) throw new Error(tooLarge);
  const bytes = new Uint8Array(
    await new Response(plain.stream().pipeThrough(new CompressionStream("deflate-raw"))).arrayBuffer(),
  );
  return `#${new URLSearchParams({ name, code: base64Of(bytes).replaceAll("+", "-").replaceAll("/", "_").replaceAll("=", "") })}`;
}

/** Returns nothing if the fragment carries no program. */
export async function fromFragment(fragment: string): Promise<SourceFile | undefined> {
  const fields = new URLSearchParams(fragment.slice(1));
  const code = fields.get("code");
  if (code === null) return undefined;
  let size = 0;
  const limit = new TransformStream<Uint8Array, Uint8Array>({
    transform(chunk, output) {
      size += chunk.length;
      if (size > largest) throw new Error(tooLarge);
      output.enqueue(chunk);
    },
  });
  try {
    const bytes = bytesOf(code.replaceAll("-", "+").replaceAll("_", "/"));
    const plain = new Blob([bytes]).stream().pipeThrough(new DecompressionStream("deflate-raw")).pipeThrough(limit);
    return { name: tidyName(fields.get("name") ?? ""), text: await new Response(plain).text() };
  } catch {
    throw new Error(size > largest ? tooLarge : "it has been cut short or changed");
  }
}
