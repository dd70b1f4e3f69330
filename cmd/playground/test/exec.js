// Runs a Go program that was built with the tag wasmhost, as Go's go_js_wasm_exec runs any other: node exec.js PROGRAM ARGUMENT...

import { execFileSync } from "node:child_process";
import fs from "node:fs";
import os from "node:os";
import path from "node:path";
import { runInThisContext } from "node:vm";
import { instantiateGo } from "../page/host.js";

const goRoot = process.env.GOROOT ?? execFileSync("go", ["env", "GOROOT"], { encoding: "utf8" }).trim();
Object.assign(globalThis, { fs, path });
const Go = runInThisContext(`${fs.readFileSync(path.join(goRoot, "lib/wasm/wasm_exec.js"))}; Go`);

// Go has room for only a few kilobytes of arguments and environment.
const wanted = Object.entries(process.env).filter(([name]) => /^(GO|HOME$|PATH$|UPDATE_)/.test(name));
const env = { TMPDIR: os.tmpdir(), ...Object.fromEntries(wanted) };
const go = Object.assign(new Go(), { argv: process.argv.slice(2), env, exit: process.exit });

// The engine carries on when a module is refused. In a test that can only be a fault in the module.
console.warn = (...complaint) => {
  console.error(...complaint);
  process.exit(1);
};
process.exitCode = 1; // Node also ends when every goroutine waits for ever
await go.run(await instantiateGo(new WebAssembly.Module(fs.readFileSync(process.argv[2])), go.importObject));
