// The playground as a visitor uses it, on pipelines whose colours are known.

import assert from "node:assert/strict";
import { readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { type TestContext, test } from "node:test";
import { deflateSync } from "node:zlib";
import type { Page } from "playwright-core";
import { LINK_PREFIX } from "../src/link";
import { ROOT } from "../tools/paths";
import { SITE_URL, capture, framewright, linkTo, newPage, pixel, scratch, settles } from "./support";

const [RED, GREEN, BLUE] = [[255, 0, 0], [0, 255, 0], [0, 0, 255]];
const PIPELINE = `output = "color"
params = { blue = 0.0 }
targets.color = { format = "rgba8unorm" }
passes.paint = { shader = "paint.wgsl", write = "color" }
`;
const paint = (color: string): string => `struct Params { blue: f32 }
var<uniform> params: Params;
@fragment fn main() -> @location(0) vec4<f32> { return vec4(mix(${color}, vec3(0, 0, 1), params.blue), 1); }
`;
const FILES = { "paint.toml": PIPELINE, "paint.wgsl": paint("vec3(1, 0, 0)") };

async function openPaint(context: TestContext): Promise<Page> {
  const page = await newPage(context);
  await page.goto(await linkTo({ variants: [{ pipeline: "paint" }], pausedAt: 0 }, FILES));
  await settles(page);
  return page;
}

async function retype(page: Page, file: string, text: string): Promise<void> {
  await page.selectOption("#file", file);
  await page.locator(".cm-content").fill(text);
  await page.locator("body[data-state=busy]").waitFor();
}

async function drop(page: Page, name: string, bytes: Uint8Array): Promise<void> {
  const dataTransfer = await page.evaluateHandle(
    ([name, bytes]) => {
      const transfer = new DataTransfer();
      transfer.items.add(new File([new Uint8Array(bytes)], name));
      return transfer;
    },
    [name, [...bytes]] as const,
  );
  await page.evaluate(() => (document.body.dataset.state = "busy"));
  await page.dispatchEvent("#stage", "drop", { dataTransfer });
}

const middle = (page: Page): Promise<number[]> => pixel(page, 160, 90);

void test("a shader is edited, broken and mended, survives a refresh, and travels in a link", async (context) => {
  const page = await openPaint(context);
  assert.deepEqual(await middle(page), RED);
  await retype(page, "paint.wgsl", paint("vec3(0, 1, 0)"));
  await settles(page);
  assert.deepEqual(await middle(page), GREEN);

  await retype(page, "paint.wgsl", `// Ünïcode 🎨 before it.\n${paint("missing")}`);
  await settles(page, "failed");
  assert.equal(await page.locator(".cm-lintRange-error").textContent(), "missing");
  assert.match((await page.locator("#problems").textContent()) ?? "", /^paint\.wgsl:4: /);
  assert.deepEqual(await pixel(page, 160, 2), GREEN);

  // It cannot even open now, and mending it must still work.
  await page.reload();
  await settles(page, "failed");
  await retype(page, "paint.wgsl", paint("vec3(0, 0, 1)"));
  await settles(page);
  assert.deepEqual(await middle(page), BLUE);

  await page.click("#share");
  await page.getByText("Copied a link").waitFor();
  const link = await page.evaluate(() => navigator.clipboard.readText());
  const friend = await newPage(context);
  await friend.goto(link);
  await settles(friend);
  assert.deepEqual(await middle(friend), BLUE);
});

void test("a shader that only the browser refuses leaves the last good one running", async (context) => {
  const page = await openPaint(context);
  await retype(page, "paint.wgsl", `@fragment fn main(@location(0) uv: vec2<f32>) -> @location(0) vec4<f32> {
    if uv.x > 0.5 { return vec4(dpdx(uv.x)); }
    return vec4(1.0);
  }`);
  await settles(page, "failed");
  assert.match((await page.locator("#problems").textContent()) ?? "", /paint\.wgsl:2: /);
  assert.deepEqual(await pixel(page, 160, 2), RED);
  await retype(page, "paint.wgsl", paint("vec3(0, 1, 0)"));
  await settles(page);
  assert.deepEqual(await middle(page), GREEN);
});

void test("another tab follows an edit, and reverting restores the link's file", async (context) => {
  const page = await openPaint(context);
  const tab = await page.context().newPage();
  await tab.goto(page.url());
  await settles(tab);
  await tab.selectOption("#file", "paint.wgsl");
  await retype(page, "paint.wgsl", paint("vec3(0, 1, 0)"));
  await tab.getByText("vec3(0, 1, 0)").waitFor();
  await settles(tab);
  assert.deepEqual(await middle(tab), GREEN);

  tab.once("dialog", (dialog) => void dialog.accept());
  await tab.click("#revert");
  await settles(tab);
  assert.deepEqual(await middle(tab), RED);
});

void test("the gallery has a picture of each entry, and opens one", async (context) => {
  const page = await openPaint(context);
  await page.click("#show-gallery");
  await page.locator("#gallery img").evaluateAll((all: HTMLImageElement[]) =>
    Promise.all(all.map((image) => Object.assign(image, { loading: "eager" }).decode())),
  );
  await page.click("button[name=fluid]");
  await settles(page);
  assert.equal(await page.inputValue("#file"), "pipelines/examples/fluid.toml");
});

void test("two variants lie under a wipe", async (context) => {
  const page = await newPage(context);
  const variants = [{ pipeline: "paint" }, { pipeline: "paint", settings: [["blue", "1"]] as [string, string][] }];
  await page.goto(await linkTo({ variants, pausedAt: 0 }, FILES));
  await settles(page);
  assert.deepEqual([await pixel(page, 40, 150), await pixel(page, 280, 150)], [RED, BLUE]);
});

void test("a download runs natively, and can be dropped back and edited", async (context) => {
  const page = await openPaint(context);
  await retype(page, "paint.wgsl", paint("vec3(0, 1, 0)"));
  await settles(page);
  const [download] = await Promise.all([page.waitForEvent("download"), page.click("#download")]);
  await download.saveAs(join(scratch, download.suggestedFilename()));
  assert.deepEqual(JSON.parse(framewright("probe paint.zip --at 0,0 --size 8x8")), { value: [0, 1, 0, 1] });

  const other = await openPaint(context);
  await drop(other, "broken.zip", new Uint8Array(100));
  await settles(other, "failed");
  assert.match((await other.locator("#problems").textContent()) ?? "", /damaged/);
  await drop(other, "paint.zip", readFileSync(join(scratch, "paint.zip")));
  await settles(other);
  assert.deepEqual(await middle(other), GREEN);
  await retype(other, "paint.zip/paint.wgsl", paint("vec3(0, 0, 1)"));
  await settles(other);
  assert.deepEqual(await middle(other), BLUE);

  other.once("dialog", (dialog) => void dialog.accept());
  await other.click("#reset");
  await settles(other);
  assert.deepEqual(await middle(other), RED);
});

void test("a dropped model is shown as it is natively", async (context) => {
  const page = await newPage(context);
  await page.goto(await linkTo({ variants: [{ pipeline: "forward_plus" }], scene: "none", pausedAt: 0 }));
  await settles(page, "failed");
  const model = readFileSync(join(ROOT, "scenes/assets/battlefield/knight.glb"));
  await drop(page, "knight.glb", model);
  await settles(page);
  writeFileSync(join(scratch, "knight.glb"), model);
  framewright(`compare ${await capture(page, "knight")} forward_plus --scene knight.glb -o out --max-flip 0.03`);
});

void test("a link's text stays text, fetches nothing, and leaves the visitor's edits alone", async (context) => {
  const page = await openPaint(context);
  const own = page.url();
  await retype(page, "paint.wgsl", paint("vec3(0, 1, 0)"));
  await settles(page);
  const markup = "<img src=stray.png>";
  const files = {
    "paint.wgsl": markup,
    [`${markup}.toml`]: `${PIPELINE}images = { a = "${SITE_URL}stray.png", b = "../stray.png", c = "${markup}" }`,
  };
  const requested: string[] = [];
  page.on("request", (request) => requested.push(request.url()));
  await page.goto("about:blank");
  await page.goto(await linkTo({ variants: [{ pipeline: `${markup}.toml` }] }, files));
  await settles(page, "failed");
  assert.ok((await page.locator("#problems").textContent())?.includes(markup));
  assert.equal(await page.locator("main img:not(.cm-widgetBuffer)").count(), 0);
  assert.deepEqual(requested.filter((url) => url.includes("stray")), []);

  await page.goto("about:blank");
  await page.goto(own);
  await settles(page);
  assert.deepEqual(await middle(page), GREEN);
});

void test("a link that is cut short, or unpacks to too much, is refused", async (context) => {
  const huge = LINK_PREFIX + deflateSync(Buffer.alloc(64 << 20, " ")).toString("base64url");
  const short = (await linkTo({ variants: [{ pipeline: "paint" }] }, FILES)).slice(0, -20);
  for (const [link, words] of [[SITE_URL + huge, /4 MiB/], [short, /cut short/]] as const) {
    const page = await newPage(context);
    await page.goto(link);
    await settles(page, "failed");
    assert.match((await page.locator("#notice").textContent()) ?? "", words);
  }
});

void test("without WebGPU it says so", async (context) => {
  const page = await newPage(context);
  await page.addInitScript("delete Navigator.prototype.gpu");
  await page.goto(SITE_URL);
  await settles(page, "failed");
  assert.match((await page.locator("#notice").textContent()) ?? "", /WebGPU, which this browser does not offer/);
  assert.equal(await page.inputValue("#file"), "pipelines/hd2d.toml");
});
