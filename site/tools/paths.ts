import { readdirSync } from "node:fs";
import { join } from "node:path";
import { fileURLToPath } from "node:url";

export const SITE = join(fileURLToPath(import.meta.url), "../..");
export const ROOT = join(SITE, "..");
/** The finished site. */
export const DIST = join(SITE, "dist");

/** The files in a folder of the repository, at any depth, by their paths from its root. */
export function filesUnder(folder: string): string[] {
  const entries = readdirSync(join(ROOT, folder), { withFileTypes: true });
  return entries.flatMap((it) => (it.isDirectory() ? filesUnder(`${folder}/${it.name}`) : `${folder}/${it.name}`)).sort();
}
