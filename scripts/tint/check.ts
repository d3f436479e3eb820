// Gives every WGSL file under a folder to Tint, Chromium's compiler. It needs no GPU.

import { readFileSync, readdirSync } from "node:fs";
import { join } from "node:path";
import { create } from "webgpu";

const folder = process.argv[2];
const gpu = create(["backend=null"]);
const device = await (await gpu.requestAdapter())?.requestDevice();
if (!device) {
  throw new Error("Dawn has no null device");
}
const all = readdirSync(folder, { recursive: true, encoding: "utf8" });
const names = all.filter((name) => name.endsWith(".wgsl"));
let refused = 0;
for (const name of names) {
  // The scope keeps Dawn from printing each error too.
  device.pushErrorScope("validation");
  device.createShaderModule({ code: readFileSync(join(folder, name), "utf8") });
  const error = await device.popErrorScope();
  if (error) {
    refused += 1;
    console.error(`${join(folder, name)}: ${error.message}`);
  }
}
console.log(`Tint refuses ${String(refused)} of ${String(names.length)} shaders.`);
process.exit(refused === 0 && names.length > 0 ? 0 : 1);
