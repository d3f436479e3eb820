// Chromium, with WebGPU on its software driver.

import { existsSync, realpathSync } from "node:fs";
import { delimiter, dirname, join } from "node:path";
import { type Browser, chromium } from "playwright-core";

const FLAGS = ["--enable-unsafe-webgpu", "--enable-features=Vulkan", "--use-vulkan=swiftshader", "--use-angle=swiftshader"];

function first(paths: string[], what: string): string {
  const found = paths.find(existsSync);
  if (!found) throw new Error(`cannot find ${what}; name Chromium in CHROMIUM`);
  return found;
}

const onPath = (process.env.PATH ?? "").split(delimiter).map((folder) => join(folder, "chromium"));
const executablePath = process.env.CHROMIUM ?? first(onPath, "Chromium");

/** The driver's manifest. Debian's `chromium` is a script, whose files lie elsewhere. */
export const SWIFTSHADER = first(
  [dirname(realpathSync(executablePath)), "/usr/lib/chromium"].map((folder) => join(folder, "vk_swiftshader_icd.json")),
  "SwiftShader",
);

export function launch(): Promise<Browser> {
  return chromium.launch({ executablePath, args: FLAGS });
}
