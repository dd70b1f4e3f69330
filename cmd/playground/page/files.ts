// What the page and its worker both know of the user's files.

export interface StoredFile {
  name: string;
  /** Never changed in place, so a file that is the same object has the same bytes. */
  bytes: Uint8Array<ArrayBuffer>;
  /** A program wrote it last, and not the user. */
  written?: boolean;
}

export type Files = ReadonlyMap<string, StoredFile>;

/** What each name is to hold from now on, which is nothing for a file that is deleted. */
export type Changes = Map<string, StoredFile | undefined>;

/** A text, as the editor has it. */
export interface SourceFile {
  name: string;
  text: string;
}

/** A worker holds all of them in memory, beside the program's own. */
export const limit = { bytes: 32 << 20, files: 1000, inWords: "32 MiB in 1,000 files" };
export const largestText = 1 << 20;

export const isForth = (name: string) => /\.(nf|fs|fth|4th|f|fr|frt|forth)$/i.test(name);
export const isData = (name: string) => /\.(png|ttf|otf)$/i.test(name);

/** One character more or less would shift every later line of a file of blocks. */
const isBlocks = ({ name, bytes }: StoredFile) => /\.fb$/i.test(name) && bytes.length > 0 && bytes.length % 1024 === 0;

/** A program may have come in a link, so none can change or delete one that the user wrote. */
export const isLocked = (file?: StoredFile) => file !== undefined && isForth(file.name) && !file.written;

export const stored = ({ name, text }: SourceFile): StoredFile => ({ name, bytes: new TextEncoder().encode(text) });

/** Returns nothing for a file that the editor could not hold without damaging it. */
export function textOf(file: StoredFile): string | undefined {
  const { name, bytes } = file;
  if (isData(name) || isBlocks(file) || (!isForth(name) && (bytes.length > largestText || bytes.includes(0)))) return undefined;
  try {
    return new TextDecoder("utf-8", { fatal: true }).decode(bytes);
  } catch {
    return undefined;
  }
}
