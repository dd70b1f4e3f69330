// Writes the extension's files into a folder, and prints the folder of each library that is in them.
// Usage: node build.js FOLDER VERSION

import { copyFileSync, writeFileSync } from "node:fs";
import { join, resolve } from "node:path";
import { build } from "esbuild";
import { grammar } from "./grammar.js";
import manifest from "./package.json" with { type: "json" };

const [out, version] = process.argv.slice(2);
const here = import.meta.dirname;
const common = { absWorkingDir: here, bundle: true, minify: true, target: "es2022" };

await build({ ...common, entryPoints: ["src/panel.ts"], outfile: join(out, "panel.js") });
const { metafile } = await build({
  ...common,
  entryPoints: ["src/extension.ts"],
  outfile: join(out, manifest.main),
  platform: "node",
  external: ["vscode"],
  metafile: true,
});
for (const language of /** @type {const} */ (["neon", "forth"])) {
  writeFileSync(join(out, `${language}.tmLanguage.json`), JSON.stringify(grammar(language)));
}
for (const name of ["README.md", "language.json"]) copyFileSync(join(here, name), join(out, name));
writeFileSync(join(out, "package.json"), JSON.stringify({ ...manifest, version }, null, 2));

const libraries = Object.keys(metafile.inputs).flatMap((input) => input.match(/^.*node_modules\/(?:@[^/]+\/)?[^/]+/) ?? []);
for (const folder of [...new Set(libraries)].sort()) console.log(resolve(here, folder));
