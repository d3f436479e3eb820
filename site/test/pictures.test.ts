// The built-ins, the manual's examples and the tactics game, in the browser.

import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import { join } from "node:path";
import { test } from "node:test";
import { fromLink } from "../src/link";
import type { BuiltIns } from "../src/state";
import { DIST, ROOT, filesUnder } from "../tools/paths";
import { IS_QUICK, SITE_URL, capture, framewright, linkTo, newPage, pixel, settles, traffic } from "./support";

const LARGEST_FLIP = 0.03;
const MOST_BYTES_FOR_THE_FIRST_LOOK = 5e6;

const { gallery } = JSON.parse(readFileSync(join(DIST, "built-ins.json"), "utf8")) as BuiltIns;
const FIRST_LOOK = gallery[0].name;

for (const { name } of IS_QUICK ? gallery.slice(0, 1) : gallery) {
  void test(`${name} looks as it does natively`, async (context) => {
    const page = await newPage(context);
    traffic.bytes = 0;
    await page.goto(await linkTo({ variants: [{ pipeline: name }], pausedAt: 1 }));
    await settles(page);
    const picture = await capture(page, name);
    const line = framewright(`compare ${picture} ${name} --time 1 -o out --max-flip ${String(LARGEST_FLIP)}`);
    context.diagnostic(`${String(traffic.bytes)} bytes; ${line}`);
    assert.ok(name !== FIRST_LOOK || traffic.bytes < MOST_BYTES_FOR_THE_FIRST_LOOK);
  });
}

if (!IS_QUICK) {
  void test("in the tactics game, the knight walks to the square that is clicked", async (context) => {
    const page = await newPage(context);
    await page.goto(`${SITE_URL}tactics/`);
    const { x = 0, y = 0 } = (await page.locator("canvas").boundingBox()) ?? {};
    const hasHealthBar = async (): Promise<boolean> => (await pixel(page, x + 288, y + 221)).join() === "96,216,120";
    const until = async (wanted: boolean): Promise<void> => {
      for (let tries = 0; (await hasHealthBar()) !== wanted; tries++) assert.ok(tries < 100, "it never came");
    };
    await until(true);
    await page.mouse.click(x + 288, y + 287);
    // A screenshot waits for a frame, which takes the click.
    assert.ok((await hasHealthBar()) && (await hasHealthBar()));
    await page.mouse.click(x + 384, y + 356);
    await until(false);
  });
}

const pages = filesUnder("site/dist/book").filter((path) => path.endsWith(".html") && !path.endsWith("print.html"));
for (const path of IS_QUICK ? ["site/dist/book/tutorial.html"] : pages) {
  const count = readFileSync(join(ROOT, path), "utf8").split('class="example-link"').length - 1;
  if (!count && !IS_QUICK) continue;
  void test(`the examples of ${path} open`, async (context) => {
    const page = await newPage(context);
    await page.goto(SITE_URL + path.replace("site/dist/", ""));
    const links = await page.locator("a.example-link").evaluateAll((all: HTMLAnchorElement[]) => all.map((it) => it.href));
    assert.ok(links.length > 0);
    for (const link of IS_QUICK ? links.slice(0, 1) : links) {
      await page.goto("about:blank");
      // A playing picture would take all of a software GPU.
      const { showing, files } = await fromLink(new URL(link).hash);
      assert.ok(link.startsWith(`${SITE_URL}#`));
      await page.goto(await linkTo({ ...showing, pausedAt: 0 }, Object.fromEntries(files)));
      await settles(page);
    }
  });
}
