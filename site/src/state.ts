// What the page and the viewer tell each other. `crates/playground/src/report.rs` has the same types.

import * as z from "zod/mini";

export const Showing = z.object({
  variants: z.array(
    z.object({ pipeline: z.string(), settings: z.optional(z.array(z.tuple([z.string(), z.string()]))) }),
  ),
  scene: z.nullish(z.string()),
  pausedAt: z.nullish(z.number()),
});
export type Showing = z.infer<typeof Showing>;

export interface Place {
  path: string;
  line: number;
  from: number;
  to: number;
}

export interface Problem {
  isError: boolean;
  message: string;
  places: Place[];
}

export interface Report {
  /** Null until all variants have opened. */
  showing: Showing | null;
  /** If so, the problems are still those of the last build. */
  isBuilding: boolean;
  files: string[];
  problems: Problem[];
  wantedPlace: Place | null;
  missed: string[];
  saved: string[];
}

export interface GalleryEntry {
  name: string;
  summary: string;
  isRecipe: boolean;
}

/** `built-ins.json`. */
export interface BuiltIns {
  texts: Record<string, string>;
  /** These lie under `files/`, and are fetched when a build looks for them. */
  fetched: string[];
  gallery: GalleryEntry[];
}

export function isText(path: string): boolean {
  return /\.(toml|wgsl|hex|cube)$/i.test(path);
}
