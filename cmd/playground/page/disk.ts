// The user's files, as a program in the worker meets them. Go's package os calls the object `fs` as it would that of
// Node.js. This is as much of one as the file words need, in memory. A name is a whole path, and folders are implied.

import { type Changes, isLocked, limit } from "./files.ts";

const flags = { O_WRONLY: 1, O_RDWR: 2, O_CREAT: 4, O_TRUNC: 8, O_APPEND: 16, O_EXCL: 32, O_DIRECTORY: 64 };
const reportGap = 50; // milliseconds for which changes are gathered
const storageRate = 10_000; // bytes a millisecond: a file is stored whole, so changes to a large one are gathered for longer

/** A file's bytes are the first `size` of its buffer. The rest are zero. */
interface Inode {
  number: number;
  buffer: Uint8Array<ArrayBuffer>;
  size: number;
  locked: boolean;
}

/** One with no inode is a folder. */
interface Descriptor {
  inode?: Inode;
  position: number;
  writes: boolean;
  appends: boolean;
}

function fail(code: string): never {
  throw Object.assign(new Error(code), { code });
}

function nameOf(path: string): string {
  const parts: string[] = [];
  for (const part of path.split("/")) {
    if (part === "..") parts.pop();
    else if (part && part !== ".") parts.push(part);
  }
  return parts.join("/");
}

function statusOf(inode?: Inode) {
  const unused = { dev: 0, nlink: 1, uid: 0, gid: 0, rdev: 0, blksize: 4096, blocks: 0, atimeMs: 0, mtimeMs: 0, ctimeMs: 0 };
  const mode = inode ? (inode.locked ? 0o100444 : 0o100666) : 0o40777;
  return { ...unused, mode, ino: inode?.number ?? 0, size: inode?.size ?? 0, isDirectory: () => !inode };
}

interface Listener {
  changed(changes: Changes): void;
  full(): void;
}

export class Disk {
  readonly #inodes = new Map<string, Inode>();
  readonly #emptyFolders = new Set<string>();
  readonly #descriptors = new Map<number, Descriptor>();
  readonly #listener: Listener;
  /** What the page has yet to hear of. */
  readonly #dirty = new Set<string | Inode>();
  #lastReport = 0; // bytes
  #lastNumber = 2; // of inodes and descriptors, whose first three are the standard streams

  constructor(listener: Listener) {
    this.#listener = listener;
  }

  /** Takes what the user has done. A file that is being written changes in place, or the rest would be written to nowhere. */
  apply(changes: Changes) {
    const written = new Set([...this.#descriptors.values()].filter(({ writes }) => writes).map(({ inode }) => inode));
    for (const [name, file] of changes) {
      const old = this.#inodes.get(name);
      const content = file && { buffer: file.bytes, size: file.bytes.length, locked: isLocked(file) };
      if (!content) this.#inodes.delete(name);
      else if (old && written.has(old)) Object.assign(old, content);
      else this.#inodes.set(name, { number: ++this.#lastNumber, ...content });
    }
  }

  /** Tells the page what programs have done. */
  report() {
    if (this.#dirty.size === 0) return;
    const changes: Changes = new Map();
    for (const name of this.#dirty) if (typeof name === "string") changes.set(name, undefined);
    for (const [name, inode] of this.#inodes) {
      if (changes.has(name) || this.#dirty.has(inode))
        changes.set(name, { name, bytes: inode.buffer.slice(0, inode.size), written: true });
    }
    this.#dirty.clear();
    this.#lastReport = [...changes.values()].reduce((sum, file) => sum + (file?.bytes.length ?? 0), 0);
    this.#listener.changed(changes);
  }

  #touch(changed: string | Inode) {
    if (this.#dirty.size === 0) setTimeout(() => this.report(), reportGap + this.#lastReport / storageRate);
    this.#dirty.add(changed);
  }

  #namesIn(folder: string): string[] {
    const prefix = folder && `${folder}/`;
    const inside = [...this.#inodes.keys(), ...this.#emptyFolders].filter((name) => name.startsWith(prefix));
    return [...new Set(inside.map((name) => name.slice(prefix.length).split("/")[0]))];
  }

  #isFolder(name: string): boolean {
    return name === "" || this.#emptyFolders.has(name) || this.#namesIn(name).length > 0;
  }

  /** Returns nothing for a folder. */
  #find(name: string): Inode | undefined {
    return this.#inodes.get(name) ?? (this.#isFolder(name) ? undefined : fail("ENOENT"));
  }

  #changeable(name: string): Inode {
    const inode = this.#find(name) ?? fail("EISDIR");
    return inode.locked ? fail("EACCES") : inode;
  }

  /** Checks that a file can be given a name, in place of any that has it. */
  #claim(name: string) {
    if (this.#inodes.has(name) || this.#isFolder(name)) this.#changeable(name);
    if ([...this.#inodes.keys()].some((other) => name.startsWith(`${other}/`))) fail("ENOTDIR");
  }

  #makeRoom(files: number, bytes: number) {
    const all = new Set([...this.#inodes.values(), ...[...this.#descriptors.values()].flatMap(({ inode }) => inode ?? [])]);
    const used = [...all].reduce((sum, { size }) => sum + size, 0);
    if (used + bytes <= limit.bytes && all.size + this.#emptyFolders.size + files <= limit.files) return;
    this.#listener.full();
    fail("ENOSPC");
  }

  #resize(inode: Inode, size: number) {
    if (size > inode.size) this.#makeRoom(0, size - inode.size);
    if (size > inode.buffer.length || size < inode.size) {
      const kept = inode.buffer.subarray(0, Math.min(size, inode.size));
      inode.buffer = new Uint8Array(size > inode.size ? Math.min(2 * size, limit.bytes) : size);
      inode.buffer.set(kept);
    }
    inode.size = size;
    this.#touch(inode);
  }

  #open(name: string, how: number): number {
    if (how & flags.O_CREAT && !this.#inodes.has(name)) {
      this.#claim(name);
      this.#makeRoom(1, 0);
      this.#inodes.set(name, { number: ++this.#lastNumber, buffer: new Uint8Array(), size: 0, locked: false });
      this.#touch(name);
    } else if (how & flags.O_EXCL) {
      fail("EEXIST");
    }
    const writes = Boolean(how & (flags.O_WRONLY | flags.O_RDWR | flags.O_TRUNC));
    const inode = writes ? this.#changeable(name) : this.#find(name);
    if (inode && how & flags.O_TRUNC) this.#resize(inode, 0);
    this.#descriptors.set(++this.#lastNumber, { inode, position: 0, writes, appends: Boolean(how & flags.O_APPEND) });
    return this.#lastNumber;
  }

  #opened(fd: number): Descriptor {
    return this.#descriptors.get(fd) ?? fail("EBADF");
  }

  #read(fd: number, into: Uint8Array, position: number | null): number {
    const descriptor = this.#opened(fd);
    const { buffer, size } = descriptor.inode ?? fail("EISDIR");
    const start = position ?? descriptor.position;
    const part = buffer.subarray(start, Math.min(start + into.length, size));
    into.set(part);
    if (position === null) descriptor.position += part.length;
    return part.length;
  }

  #write(fd: number, bytes: Uint8Array, position: number | null): number {
    const descriptor = this.#opened(fd);
    const inode = descriptor.inode ?? fail("EISDIR");
    const start = descriptor.appends ? inode.size : (position ?? descriptor.position);
    this.#resize(inode, Math.max(inode.size, start + bytes.length));
    inode.buffer.set(bytes, start);
    if (position === null) descriptor.position = start + bytes.length;
    return bytes.length;
  }

  #unlink(name: string) {
    this.#changeable(name);
    this.#inodes.delete(name);
    this.#touch(name);
  }

  #rename(from: string, to: string) {
    const inode = this.#changeable(from);
    this.#claim(to);
    this.#unlink(from);
    this.#inodes.set(to, inode);
    this.#touch(to);
  }

  #makeFolder(name: string) {
    if (this.#inodes.has(name) || this.#isFolder(name)) fail("EEXIST");
    this.#makeRoom(1, 0);
    this.#emptyFolders.add(name);
  }

  #removeFolder(name: string) {
    if (this.#find(name)) fail("ENOTDIR");
    if (this.#namesIn(name).length > 0) fail("ENOTEMPTY");
    this.#emptyFolders.delete(name);
  }

  /** Replaces the methods of the `fs` in Go's support file, which all fail but for its writing to the console. */
  install(fs: { writeSync(fd: number, bytes: Uint8Array): number }) {
    const stat = (path: string) => statusOf(this.#find(nameOf(path)));
    const methods = {
      open: (path: string, how: number) => this.#open(nameOf(path), how),
      close: (fd: number) => void this.#descriptors.delete(fd),
      read: (fd: number, into: Uint8Array, _offset: number, _length: number, at: number | null) => this.#read(fd, into, at),
      write: (fd: number, bytes: Uint8Array, _offset: number, _length: number, at: number | null) =>
        fd <= 2 ? fs.writeSync(fd, bytes) : this.#write(fd, bytes, at),
      ftruncate: (fd: number, size: number) => this.#resize(this.#opened(fd).inode ?? fail("EISDIR"), size),
      fchmod: () => undefined,
      fstat: (fd: number) => statusOf(this.#opened(fd).inode),
      stat,
      lstat: stat,
      unlink: (path: string) => this.#unlink(nameOf(path)),
      rename: (from: string, to: string) => this.#rename(nameOf(from), nameOf(to)),
      readdir: (path: string) => this.#namesIn(nameOf(path)),
      mkdir: (path: string) => this.#makeFolder(nameOf(path)),
      rmdir: (path: string) => this.#removeFolder(nameOf(path)),
    };
    Object.assign(
      fs,
      { constants: flags },
      ...Object.entries(methods).map(([name, method]) => ({ [name]: withCallback(method) })),
    );
  }
}

type Callback = (error: unknown, result?: unknown) => void;

/** Node's functions take a callback last. */
function withCallback(method: (...args: never[]) => unknown) {
  return (...args: [...never[], Callback]) => {
    const callback = args.at(-1) as Callback;
    let result: unknown;
    try {
      result = method(...(args.slice(0, -1) as never[]));
    } catch (error) {
      return callback(error instanceof RangeError ? { code: "ENOMEM" } : error);
    }
    callback(null, result);
  };
}
