// Saves a picture of the playground as the JPEG file that is named.

import { toLink } from "../src/link";
import { launch } from "./browser";
import { serve } from "./server";

const [browser, { server, url }] = await Promise.all([launch(), serve(0)]);
const page = await browser.newPage({ viewport: { width: 1440, height: 640 } });
page.setDefaultTimeout(300_000);
await page.goto(url + (await toLink({ showing: { variants: [{ pipeline: "hd2d" }], pausedAt: 1 }, files: [] })));
await page.locator("body[data-state=current]").waitFor();
await page.screenshot({ path: process.argv[2], quality: 85, style: "#leave { display: none }" });
await browser.close();
server.close();
