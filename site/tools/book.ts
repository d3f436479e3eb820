// Builds the manual with mdBook, from a copy of `docs/` whose links suit the web.

import { execFileSync } from "node:child_process";
import { appendFileSync, cpSync, mkdtempSync, readFileSync, rmSync, statSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join, posix } from "node:path";
import type { BuiltIns } from "../src/state";
import { withExampleLinks } from "./examples";
import { DIST, ROOT, SITE, filesUnder } from "./paths";

/** Pages at the repository's root that end the book. */
const APPENDICES = { Changelog: "CHANGELOG.md", Contributing: "CONTRIBUTING.md" };

/** Where a file of the repository lies in the book. mdBook makes an index of a README. */
function inBook(path: string): string {
  if (/^(docs\/)?README\.md$/.test(path)) return "index.md";
  if (path.startsWith("docs/")) return path.slice("docs/".length);
  return Object.values(APPENDICES).includes(path) ? path : `source/${path}.txt`;
}

export async function buildBook(builtIns: BuiltIns): Promise<void> {
  const work = mkdtempSync(join(tmpdir(), "book-"));
  const source = join(work, "src");
  cpSync(join(SITE, "book"), work, { recursive: true });
  cpSync(join(ROOT, "docs"), source, { recursive: true, filter: (path) => !path.endsWith("README.md") });

  for (const page of [...filesUnder("docs").filter((path) => path.endsWith(".md")), ...Object.values(APPENDICES)]) {
    const folder = posix.dirname(inBook(page));
    const relink = (_: string, text: string, target: string, anchor: string): string => {
      const path = posix.join(posix.dirname(page), target);
      if (path.endsWith("SUMMARY.md") || statSync(join(ROOT, path)).isDirectory()) return text;
      if (inBook(path).startsWith("source/")) cpSync(join(ROOT, path), join(source, inBook(path)));
      return `[${text}](${posix.relative(folder, inBook(path))}${anchor})`;
    };
    const markdown = readFileSync(join(ROOT, page), "utf8");
    const linked = markdown.replace(/\[([^\][]*)\]\(([\w./-]+)(#[\w-]+|)\)/g, relink);
    const playground = `${posix.relative(folder, "..")}/`;
    // mdBook does not know WGSL, and Rust's highlighting is close.
    const finished = (await withExampleLinks(linked, playground, builtIns)).replace(/^```wgsl$/gm, "```rust");
    writeFileSync(join(source, inBook(page)), finished);
  }
  const appendices = Object.entries(APPENDICES).map(([title, page]) => `- [${title}](${page})\n`);
  appendFileSync(join(source, "SUMMARY.md"), appendices.join(""));
  execFileSync("mdbook", ["build", work, "--dest-dir", join(DIST, "book")], { stdio: "inherit" });
  rmSync(work, { recursive: true });
}
