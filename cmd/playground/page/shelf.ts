// The user's programs, pictures and fonts, kept by name in the browser's storage.

export interface SourceFile {
  name: string;
  text: string;
}

/** Whether a file is a picture or a font, whose text is its bytes in base 64. */
export const isData = (name: string) => /\.(png|ttf|otf)$/i.test(name);

const filePrefix = "neonforth file ";
const currentKey = "neonforth current";

export class Shelf {
  readonly #texts = new Map<string, string>();
  readonly #failed: (what: string) => void;
  readonly #unkept = new Set<string>();

  /** `changed` hears of what another tab has done, and `failed`, once each, of what the browser will not keep. */
  constructor(changed: (name: string) => void, failed: (what: string) => void) {
    this.#failed = failed;
    this.#attempt(() => {
      for (const [key, text] of Object.entries(localStorage)) this.#note(key, text);
    });
    addEventListener("storage", ({ key, newValue }) => {
      if (key && this.#note(key, newValue)) changed(key.slice(filePrefix.length));
    });
  }

  #note(key: string, text: string | null): boolean {
    if (!key.startsWith(filePrefix)) return false;
    const name = key.slice(filePrefix.length);
    if (text === null) this.#texts.delete(name);
    else this.#texts.set(name, text);
    return true;
  }

  /** Storage may be full or forbidden. The shelf then still works until the page is closed. */
  #attempt<T>(use: () => T, what = "your text"): T | undefined {
    try {
      return use();
    } catch {
      if (!this.#unkept.has(what)) this.#failed(what);
      this.#unkept.add(what);
      return undefined;
    }
  }

  get files(): SourceFile[] {
    return [...this.#texts].map(([name, text]) => ({ name, text })).sort((a, b) => a.name.localeCompare(b.name));
  }

  get(name: string): string | undefined {
    return this.#texts.get(name);
  }

  put({ name, text }: SourceFile) {
    this.#texts.set(name, text);
    this.#attempt(() => localStorage.setItem(filePrefix + name, text), name);
  }

  remove(name: string) {
    this.#texts.delete(name);
    this.#attempt(() => localStorage.removeItem(filePrefix + name));
  }

  /** Adds a file, and returns its name. That gets a number if it would replace a different text. */
  add({ name, text }: SourceFile): string {
    let free = name;
    for (let n = 2; (this.get(free) ?? text) !== text; n++) free = name.replace(/(\.[^.]*)?$/, (ending) => `-${n}${ending}`);
    this.put({ name: free, text });
    return free;
  }

  /** What was open last: in this tab, or else in any. */
  get current(): string | undefined {
    return this.#attempt(() => sessionStorage.getItem(currentKey) ?? localStorage.getItem(currentKey) ?? undefined);
  }

  set current(name: string) {
    this.#attempt(() => {
      for (const storage of [sessionStorage, localStorage]) storage.setItem(currentKey, name);
    });
  }
}
