// Lays out `dist/`. `scripts/site` runs this once the WebAssembly is in `bindings/`.

import { buildSync } from "esbuild";
import { cpSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { basename, join } from "node:path";
import { type BuiltIns, type GalleryEntry, isText } from "../src/state";
import { buildBook } from "./book";
import { DIST, ROOT, SITE, filesUnder } from "./paths";

/** These lead the gallery. */
const LOOKS = ["hd2d", "shadowglass", "sprite_world", "lit2d", "realistic", "path_tracer"];

/** A pipeline's summary is the first sentence of the comment at its top. */
function entryOf(path: string, text: string): GalleryEntry {
  const comment = (/^(#.*\n)*/.exec(text)?.[0] ?? "").replace(/^# ?/gm, "").replaceAll("\n", " ").replaceAll("`", "");
  return { name: basename(path, ".toml"), summary: comment.split(/(?<=\.) /)[0], isRecipe: path.includes("examples/") };
}

function gatherBuiltIns(): BuiltIns {
  const builtIns: BuiltIns = { texts: {}, fetched: [], gallery: [] };
  for (const path of ["pipelines", "shaders", "scenes"].flatMap(filesUnder)) {
    if (!isText(path) || /^scenes\/.*\//.test(path)) {
      builtIns.fetched.push(path);
      cpSync(join(ROOT, path), join(DIST, "files", path));
      continue;
    }
    const text = (builtIns.texts[path] = readFileSync(join(ROOT, path), "utf8"));
    if (/^pipelines\/(examples\/)?\w+\.toml$/.test(path)) builtIns.gallery.push(entryOf(path, text));
  }
  const rank = ({ name }: GalleryEntry): number => (LOOKS.includes(name) ? LOOKS.indexOf(name) : LOOKS.length);
  builtIns.gallery.sort((one, other) => rank(one) - rank(other));
  return builtIns;
}

rmSync(DIST, { recursive: true, force: true });
cpSync(join(SITE, "public"), DIST, { recursive: true });
for (const path of ["framewright_playground_bg.wasm", "tactics/tactics_bg.wasm", "tactics/tactics.js"]) {
  cpSync(join(SITE, "bindings", basename(path)), join(DIST, path));
}
buildSync({ entryPoints: [join(SITE, "src/main.ts")], outdir: DIST, bundle: true, minify: true, format: "esm" });
const builtIns = gatherBuiltIns();
writeFileSync(join(DIST, "built-ins.json"), JSON.stringify(builtIns));
await buildBook(builtIns);
