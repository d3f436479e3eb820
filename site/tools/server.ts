// Serves `dist/` to this machine alone, compressed as a web host would.

import { once } from "node:events";
import { readFile } from "node:fs/promises";
import { type Server, createServer } from "node:http";
import type { AddressInfo } from "node:net";
import { extname, join, posix } from "node:path";
import { promisify } from "node:util";
import { brotliCompress, constants } from "node:zlib";
import { DIST } from "./paths";

const TYPES: Partial<Record<string, string>> = {
  ".css": "text/css",
  ".html": "text/html",
  ".js": "text/javascript",
  ".svg": "image/svg+xml",
  ".txt": "text/plain; charset=utf-8",
  ".wasm": "application/wasm",
};

/** A host would use the slowest and smallest setting, 11. */
const QUICKLY = { params: { [constants.BROTLI_PARAM_QUALITY]: 6 } };
const compressed = new Map<string, Buffer>();

async function contentOf(url: string): Promise<{ body: Buffer; type: string }> {
  const wanted = decodeURIComponent(new URL(url, "http://localhost").pathname).replaceAll("\\", "/");
  const path = posix.normalize(wanted).replace(/\/$/, "/index.html");
  const body = compressed.get(path) ?? (await promisify(brotliCompress)(await readFile(join(DIST, path)), QUICKLY));
  compressed.set(path, body);
  return { body, type: TYPES[extname(path)] ?? "application/octet-stream" };
}

/** Port 0 is any free one. `onSent` is told the size of each response. */
export async function serve(port: number, onSent?: (bytes: number) => void): Promise<{ server: Server; url: string }> {
  const server = createServer((request, response) => {
    contentOf(request.url ?? "/").then(
      ({ body, type }) => {
        onSent?.(body.length);
        response.writeHead(200, { "content-type": type, "content-encoding": "br" }).end(body);
      },
      () => response.writeHead(404).end(),
    );
  });
  await once(server.listen(port, "127.0.0.1"), "listening");
  return { server, url: `http://localhost:${String((server.address() as AddressInfo).port)}/` };
}
