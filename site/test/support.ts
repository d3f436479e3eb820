// Real Chromium on its software GPU, and the native command to compare it with.

import assert from "node:assert/strict";
import { execFileSync } from "node:child_process";
import { mkdtempSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { type TestContext, after } from "node:test";
import type { Page } from "playwright-core";
import { toLink } from "../src/link";
import type { Showing } from "../src/state";
import { SWIFTSHADER, launch } from "../tools/browser";
import { serve } from "../tools/server";

export const IS_QUICK = Boolean(process.env.QUICK);
export const SIZE = { width: 320, height: 180 };
/** A software GPU compiles a whole look slowly. */
const PATIENCE_MS = 300_000;

export const traffic = { bytes: 0 };
const served = await serve(0, (bytes) => (traffic.bytes += bytes));
export const SITE_URL = served.url;
export const scratch = mkdtempSync(join(tmpdir(), "playground-"));

const browser = await launch();

after(async () => {
  await browser.close();
  served.server.close();
  rmSync(scratch, { recursive: true });
});

/** A page with storage of its own. An uncaught error, or a request to any other site, fails the test. */
export async function newPage(test: TestContext): Promise<Page> {
  const context = await browser.newContext({ permissions: ["clipboard-read", "clipboard-write"] });
  context.setDefaultTimeout(PATIENCE_MS);
  const faults: string[] = [];
  context.on("weberror", (error) => faults.push(error.error().message));
  context.on("console", (message) => {
    if (message.type() === "error") faults.push(message.text());
  });
  context.on("request", (request) => {
    if (!request.url().replace("blob:", "").startsWith(SITE_URL)) faults.push(request.url());
  });
  test.after(async () => {
    await context.close();
    assert.deepEqual(faults, []);
  });
  // A small canvas has no controls over the picture.
  await context.route("**/style.css", async (route) => {
    const { width, height } = SIZE;
    const style = `#stage canvas { position: fixed; top: 0; left: 0; width: ${String(width)}px; height: ${String(height)}px }
      header { margin-top: ${String(height)}px }`;
    await route.fulfill({ contentType: "text/css", body: (await (await route.fetch()).text()) + style });
  });
  return context.newPage();
}

export async function linkTo(showing: Showing, files: Record<string, string> = {}): Promise<string> {
  return SITE_URL + (await toLink({ showing, files: Object.entries(files) }));
}

/** Waits for the build to end, and checks how it did. */
export async function settles(page: Page, wanted: "current" | "failed" = "current"): Promise<void> {
  const body = page.locator("body:not([data-state=busy])");
  const state = await body.getAttribute("data-state");
  assert.equal(state, wanted, (await page.locator("#problems, #status, #notice").allTextContents()).join("\n"));
}

/** Saves the canvas as a PNG file in the scratch folder, and gives its name. */
export async function capture(page: Page, name: string): Promise<string> {
  const clip = await page.locator("canvas").boundingBox();
  await page.screenshot({ path: join(scratch, `${name}.png`), clip: clip ?? undefined });
  return `${name}.png`;
}

/** The sRGB bytes of a pixel of the canvas, as the screen shows it. */
export async function pixel(page: Page, x: number, y: number): Promise<number[]> {
  const png = await page.screenshot({ clip: { x, y, width: 1, height: 1 } });
  return page.evaluate(
    async (bytes) => {
      const context = new OffscreenCanvas(1, 1).getContext("2d");
      context?.drawImage(await createImageBitmap(new Blob([new Uint8Array(bytes)])), 0, 0);
      return [...(context?.getImageData(0, 0, 1, 1).data ?? [])].slice(0, 3);
    },
    [...png],
  );
}

/**
 * Runs the native command in the scratch folder, and gives what it prints. It uses the browser's
 * driver, since two rasterisers disagree about edges, and pixel art enlarges each such pixel.
 */
export function framewright(line: string): string {
  const env = { ...process.env, VK_DRIVER_FILES: SWIFTSHADER, VK_ICD_FILENAMES: SWIFTSHADER };
  const program = process.env.FRAMEWRIGHT ?? "framewright";
  return execFileSync(program, line.split(" "), { cwd: scratch, env, encoding: "utf8", stdio: "pipe" });
}
