// The command that builds and serves the site.

import assert from "node:assert/strict";
import { spawn, spawnSync } from "node:child_process";
import { once } from "node:events";
import { readFileSync } from "node:fs";
import { test } from "node:test";
import { builder, usersOf } from "./browser.js";

const newUser = usersOf("chromium");

test("it serves the playground on loopback, and says when the port is taken", async (t) => {
  const server = spawn(builder, ["--port", "0"], { stdio: ["ignore", "pipe", "inherit"] });
  t.after(() => server.kill());
  const [greeting] = await Promise.race([once(server.stdout, "data"), once(server, "exit")]);
  const [address, port] = /http:\/\/127\.0\.0\.1:(\d+)\//.exec(String(greeting)) ?? assert.fail(String(greeting));
  assert.equal(await (await (await newUser(t)).open(address)).run("6 7 * ."), "42");
  assert.equal((await fetch(`${address}main.go`)).status, 404);
  assert.match(await (await fetch(`${address}licences.txt`)).text(), /fogleman\/gg[\s\S]*@codemirror\/view/);
  assert.match(String(spawnSync(builder, ["--port", port]).stderr), /choose another port/);
});

test("it leaves another site alone, and says when npm is missing", async (t) => {
  const user = await newUser(t);
  const index = user.write("index.html", "mine");
  assert.match(String(spawnSync(builder, ["--out", user.folder]).stderr), /not the playground's/);
  assert.equal(readFileSync(index, "utf8"), "mine");
  const PATH = `${String(spawnSync("go", ["env", "GOROOT"]).stdout).trim()}/bin`;
  assert.match(
    String(spawnSync(builder, ["--port", "0"], { env: { ...process.env, PATH } }).stderr),
    /npm, which is not installed/,
  );
});
