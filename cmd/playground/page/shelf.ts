// The user's files. They are all in memory, and each change goes to IndexedDB at once, and from there to other tabs.

import { type DBSchema, type IDBPDatabase, openDB } from "idb";
import { type Changes, type Files, isLocked, type StoredFile } from "./files.ts";

interface Schema extends DBSchema {
  files: { key: string; value: StoredFile };
}

const retryGap = 5000; // milliseconds

const sameBytes = (a: Uint8Array, b: Uint8Array) => a.length === b.length && a.every((byte, i) => byte === b[i]);

/** Sends "change" when another tab or a program has changed files, and "saving" when `unsaved` may have changed. */
export class Shelf extends EventTarget {
  readonly #files = new Map<string, StoredFile>();
  readonly #name: string;
  readonly #otherTabs: BroadcastChannel;
  /** Absent if what is stored could not be read. Nothing is written then, as it might replace a file that was not seen. */
  #database: IDBPDatabase<Schema> | undefined;
  /** The names that do not hold in storage what they hold here. */
  readonly #unsaved = new Set<string>();
  /** How often each name has been changed here. */
  readonly #edits = new Map<string, number>();
  #retry = 0;
  #askedToPersist = false;
  /** Whether the last failure was for want of room. */
  full = false;

  static async open(name: string): Promise<Shelf> {
    const shelf = new Shelf(name);
    try {
      const database = await shelf.#connect();
      for (const file of await database.getAll("files")) shelf.#files.set(file.name, file);
      shelf.#database = database;
    } catch {
      // The shelf still works until the page is closed, and says that nothing is saved.
    }
    return shelf;
  }

  private constructor(name: string) {
    super();
    this.#name = name;
    this.#otherTabs = new BroadcastChannel(name);
    this.#otherTabs.onmessage = ({ data }: MessageEvent<string[]>) => void this.#reread(data);
    // A page that the browser kept for its Back button has missed what the others did.
    addEventListener("pageshow", ({ persisted }) => persisted && this.#unsaved.size === 0 && location.reload());
  }

  #connect() {
    return openDB<Schema>(this.#name, 1, {
      upgrade: (database) => void database.createObjectStore("files", { keyPath: "name" }),
      terminated: () => void this.#reconnect(),
    });
  }

  /** The browser has closed the database, and may have emptied it. */
  async #reconnect() {
    this.#database = await this.#connect().catch(() => undefined);
    await this.#store([...this.#files.keys()]);
  }

  get files(): Files {
    return this.#files;
  }

  get readable(): boolean {
    return this.#database !== undefined;
  }

  /** The files that would be lost with the page. */
  get unsaved(): string[] {
    return [...this.#unsaved].filter((name) => this.#files.has(name));
  }

  /** Returns the name, with a number if a file has it already, unless that file has just these bytes. */
  freeName(name: string, bytes?: Uint8Array): string {
    const isFree = (file?: StoredFile) => !file || (bytes && sameBytes(file.bytes, bytes));
    let free = name;
    for (let n = 2; !isFree(this.#files.get(free)); n++) free = name.replace(/(\.[^./]*)?$/, (ending) => `-${n}${ending}`);
    return free;
  }

  /** Resolves to whether it was stored. If it is a file renamed, the old one goes only as the new one is stored. */
  put(file: StoredFile, oldName = file.name): Promise<boolean> {
    return this.#change(new Map([[oldName, undefined] as const, [file.name, file]]));
  }

  async remove(name: string) {
    if (await this.#change(new Map([[name, undefined]]))) await this.#catchUp(); // there may be room now
  }

  /** Takes what a program has done. */
  apply(changes: Changes) {
    void this.#change(new Map([...changes].filter(([name]) => !isLocked(this.#files.get(name)))));
    this.dispatchEvent(new Event("change"));
  }

  #change(changes: Changes): Promise<boolean> {
    for (const [name, file] of changes) {
      this.#hold(name, file);
      this.#edits.set(name, (this.#edits.get(name) ?? 0) + 1);
    }
    if (!this.#askedToPersist) navigator.storage?.persist().catch(() => undefined); // it may refuse, and still store
    this.#askedToPersist = true;
    return this.#store([...changes.keys()]);
  }

  #hold(name: string, file?: StoredFile) {
    if (file) this.#files.set(name, file);
    else this.#files.delete(name);
  }

  /** Stores what some names hold, all or none. */
  async #store(names: string[]): Promise<boolean> {
    try {
      await this.#write(names);
      for (const name of names) this.#unsaved.delete(name);
      this.#otherTabs.postMessage(names);
      return true;
    } catch (error) {
      this.full = error instanceof DOMException && error.name === "QuotaExceededError";
      for (const name of names) this.#unsaved.add(name);
      this.#retry ||= window.setTimeout(() => void this.#catchUp(), retryGap);
      return false;
    } finally {
      this.dispatchEvent(new Event("saving"));
    }
  }

  async #write(names: string[]) {
    if (!this.#database) throw new Error("there is no storage");
    const transaction = this.#database.transaction("files", "readwrite");
    const steps: Promise<unknown>[] = [transaction.done];
    try {
      for (const name of names) {
        const file = this.#files.get(name);
        steps.push(file ? transaction.store.put(file) : transaction.store.delete(name));
      }
      transaction.commit(); // now, so that closing the page does not undo it
    } catch (error) {
      transaction.abort();
      steps.push(Promise.reject(error));
    }
    await Promise.all(steps);
  }

  /** Tries again. A name that was left by a rename is given up only once every file is safe. */
  async #catchUp() {
    clearTimeout(this.#retry);
    this.#retry = 0;
    for (const name of this.unsaved) await this.#store([name]);
    if (this.#unsaved.size > 0 && this.unsaved.length === 0) await this.#store([...this.#unsaved]);
  }

  async #reread(names: string[]) {
    for (const name of names) {
      const edits = this.#edits.get(name);
      const file = await this.#database?.get("files", name).catch(() => this.#files.get(name));
      const changedHere = this.#unsaved.has(name) || this.#edits.get(name) !== edits;
      if (this.#database && !changedHere) this.#hold(name, file);
    }
    this.dispatchEvent(new Event("change"));
  }
}
