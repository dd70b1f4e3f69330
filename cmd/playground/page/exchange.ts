// A program in a link.
//
// A link's fragment is `name=NAME&code=CODE`, where CODE is the text in UTF-8, compressed with raw DEFLATE and
// written in base64url. A fragment is never sent to a server.

import { bytesOf } from "#player/protocol.js";
import { isData, largestText as largest, type SourceFile } from "./files.ts";

const tooLarge = "it is larger than 1 MiB";

const base64Of = (bytes: Uint8Array) => btoa(Array.from(bytes, (byte) => String.fromCharCode(byte)).join(""));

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
