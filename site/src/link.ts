// What is showing and the edited files, as the compressed fragment of a URL. No server sees that.

import * as z from "zod/mini";
import { Showing } from "./state";

const Shared = z.object({ showing: Showing, files: z.array(z.tuple([z.string(), z.string()])) });
export type Shared = z.infer<typeof Shared>;

export const LINK_PREFIX = "#share=";
/** All the built-in text together is a quarter of this. */
const MOST_BYTES = 4 << 20;
const TOO_LARGE = `a link may hold ${String(MOST_BYTES >> 20)} MiB of text`;

export async function toLink(shared: Shared): Promise<string> {
  const json = new Blob([JSON.stringify(shared)]);
  if (json.size > MOST_BYTES) throw new Error(TOO_LARGE);
  const packed = await new Response(json.stream().pipeThrough(new CompressionStream("deflate"))).arrayBuffer();
  const base64 = btoa(Array.from(new Uint8Array(packed), (byte) => String.fromCharCode(byte)).join(""));
  return LINK_PREFIX + base64.replaceAll("+", "-").replaceAll("/", "_").replaceAll("=", "");
}

export async function fromLink(fragment: string): Promise<Shared> {
  let size = 0;
  const limited = new TransformStream<Uint8Array, Uint8Array>({
    transform(chunk, controller): void {
      size += chunk.length;
      if (size > MOST_BYTES) throw new Error(TOO_LARGE);
      controller.enqueue(chunk);
    },
  });
  try {
    const base64 = fragment.slice(LINK_PREFIX.length).replaceAll("-", "+").replaceAll("_", "/");
    const packed = new Blob([Uint8Array.from(atob(base64), (letter) => letter.charCodeAt(0))]);
    const json = packed.stream().pipeThrough(new DecompressionStream("deflate")).pipeThrough(limited);
    return Shared.parse(await new Response(json).json());
  } catch {
    throw new Error(size > MOST_BYTES ? TOO_LARGE : "this link is damaged, or was cut short");
  }
}
