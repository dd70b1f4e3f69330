// What the engine in vm/internal/wasm imports: it writes modules, and only JavaScript can have them compiled.

/** A module whose one function calls a slot of a table. Go calls that, and so reaches an engine's code with no JavaScript between. */
const gate = Uint8Array.from(
  [
    "\0asm\x01\0\0\0",
    "\x01\x08\x02\x60\0\0\x60\x01\x7f\0", // types: () and (i32)
    "\x02\x12\x01\x06engine\x05table\x01\x70\0\0", // import
    "\x03\x02\x01\x01", // one function, of the second type
    "\x07\x07\x01\x03run\0\0", // export
    "\x0a\x09\x01\x07\0\x20\0\x11\0\0\x0b", // local.get 0, call_indirect
  ].join(""),
  (c) => c.charCodeAt(0),
);

const newTable = () => new WebAssembly.Table({ element: "anyfunc", initial: 0 });

/**
 * Reports false if the browser will not compile: it has a policy against that, or no memory left.
 * @param {Uint8Array<ArrayBuffer>} bytes
 * @param {WebAssembly.ModuleImports} engine
 */
function instantiate(bytes, engine) {
  try {
    return new WebAssembly.Instance(new WebAssembly.Module(bytes), { engine });
  } catch (error) {
    console.warn("neonforth runs slower, since this was not compiled:", error);
    return false;
  }
}

/**
 * Instantiates a Go program that was built with the tag wasmhost.
 * @param {WebAssembly.Module} module
 * @param {WebAssembly.Imports} imports those of Go's wasm_exec.js
 */
export async function instantiateGo(module, imports) {
  /** Slot 0 of each engine's table, by the engine's number. */
  const entrances = newTable();
  /** @type {WebAssembly.Table[]} */
  const tables = [];
  const opened = instantiate(gate, { table: entrances });
  const neonforth = {
    run: opened ? opened.exports.run : () => {},

    open() {
      if (!opened) return -1;
      let number = 0;
      while (tables[number]) number++;
      if (number === entrances.length) entrances.grow(1);
      tables[number] = newTable();
      return number;
    },

    /** @type {(number: number, start: number, size: number, slots: number) => boolean} */
    install(number, start, size, slots) {
      const table = tables[number];
      if (slots > table.length) table.grow(slots); // which at least doubles it
      if (!instantiate(new Uint8Array(memory.buffer, start >>> 0, size), { memory, table })) return false;
      entrances.set(number, table.get(0));
      return true;
    },

    /** @type {(number: number, from: number, to: number, like: number) => void} */
    fill(number, from, to, like) {
      for (let slot = from; slot < to; slot++) tables[number].set(slot, tables[number].get(like));
    },

    /** @param {number} number */
    close(number) {
      entrances.set(number, null);
      delete tables[number];
    },
  };
  const instance = await WebAssembly.instantiate(module, { ...imports, neonforth });
  const memory = /** @type {WebAssembly.Memory} */ (instance.exports.mem);
  return instance;
}
