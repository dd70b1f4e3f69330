// The dialog that shows a link to the open program.

import { byId, reasonOf } from "./dom.ts";
import { toFragment } from "./exchange.ts";
import type { SourceFile } from "./files.ts";
import { notify } from "./notice.ts";

/** Returns those of some files that a text names. */
function namedIn(text: string, names: string[]): string[] {
  const words = ` ${text.replace(/[\s"]+/g, " ").replaceAll(" ./", " ")} `;
  const uses = (...phrases: string[]) => phrases.some((phrase) => words.includes(` ${phrase} `));
  return names.filter((name) => {
    const stem = name.replace(/\.nf$/, "");
    return uses(name, `need ${stem}`, `// ${stem}`) || (name === "blocks.fb" && uses("block", "load", "thru", "list"));
  });
}

/** Shows the link, and copies it where the browser allows. `others` are the names of the user's other files. */
export async function share(file: SourceFile, others: string[]) {
  const field = byId("address", HTMLInputElement);
  try {
    field.value = new URL(await toFragment(file), location.href).href;
  } catch (error) {
    return notify(`Cannot put ${file.name} in a link: ${reasonOf(error)}.`, "trouble");
  }
  const needed = namedIn(file.text, others);
  const leftOut = byId("left-out", HTMLElement);
  leftOut.hidden = needed.length === 0;
  leftOut.textContent = `The link leaves out ${needed.join(", ")}, which the program uses. Download what it needs from Your files, and send that too.`;
  const copied = byId("copied", HTMLElement);
  copied.textContent = "Copy it from here.";
  byId("sharer", HTMLDialogElement).showModal();
  field.select();
  await navigator.clipboard?.writeText(field.value).then(
    () => copied.replaceChildren("It has been copied."),
    () => undefined, // the field is there to copy from
  );
}
