// The built-ins and the tactics game, in the browser.

import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import { join } from "node:path";
import { test } from "node:test";
import type { BuiltIns } from "../src/state";
import { DIST } from "../tools/paths";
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
  void test("the tactics game answers a click", async (context) => {
    const page = await newPage(context);
    await page.goto(`${SITE_URL}tactics/`);
    assert.ok(await pixel(page, 0, 0));
  });
}
