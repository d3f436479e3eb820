// Links that open the manual's examples in the playground.

import { toLink } from "../src/link";
import type { BuiltIns, Showing } from "../src/state";

/** The first line of a block that is a file, or the end of one. */
const NAMED = /^(?:#|\/\/) (\S+\.(?:toml|wgsl))(, at the end)?\n/;

/** What `framewright view WORDS` shows, unless it takes a flag or a file that a link cannot carry. */
function viewed(words: string[], isKnown: (name: string) => boolean): Showing | undefined {
  const pipelines: string[] = [];
  const settings: [string, string][] = [];
  let scene: string | undefined;
  for (let word = words.shift(); word !== undefined; word = words.shift()) {
    const value = word.startsWith("-") ? (words.shift() ?? "") : "";
    if (word === "--scene") scene = value;
    else if (word === "--set") settings.push([value.split("=")[0], value.slice(value.indexOf("=") + 1)]);
    else if (word.startsWith("-")) return undefined;
    else pipelines.push(word);
  }
  const isWhole = pipelines.length > 0 && [...pipelines, ...(scene ? [scene] : [])].every(isKnown);
  return isWhole ? { variants: pipelines.map((pipeline) => ({ pipeline, settings })), scene } : undefined;
}

function shown(name: string, text: string): Showing | undefined {
  if (/^(inputs|outputs) =|external = true/m.test(text)) return undefined;
  if (/^(extends|output) =/m.test(text)) return { variants: [{ pipeline: name }] };
  const isScene = /^(\[\[objects\]\]|include =)/m.test(text);
  return isScene ? { variants: [{ pipeline: "deferred" }], scene: name } : undefined;
}

/**
 * Puts a link after each `framewright view`, and at the end of a section that prints a pipeline or
 * a scene and does not view it. Each carries the files that the page has printed so far.
 */
export async function withExampleLinks(markdown: string, playground: string, builtIns: BuiltIns): Promise<string> {
  const files = new Map<string, string>();
  const builtIn = [...Object.keys(builtIns.texts), ...builtIns.fetched];
  const isKnown = (name: string): boolean =>
    [name, `${name}.toml`].some((it) => files.has(it) || builtIn.some((path) => path.endsWith(`/${it}`)));
  const link = async (showing: Showing): Promise<string> =>
    `\n\n<a class="example-link" href="${playground}${await toLink({ showing, files: [...files] })}">Open in the playground</a>\n\n`;

  const pieces: string[] = [];
  let unviewed: { showing: Showing; after: number } | undefined;
  const endSection = async (): Promise<void> => {
    if (unviewed) pieces[unviewed.after] += await link(unviewed.showing);
    unviewed = undefined;
  };
  for (const piece of markdown.split(/(^```\w+\n[^]*?^```$)/m)) {
    const [, language = "", code = ""] = /^```(\w+)\n([^]*)```$/.exec(piece) ?? [];
    const [, name = "", isAppended = ""] = NAMED.exec(code) ?? [];
    const after = pieces.push(piece) - 1;
    if (!language && /^#+ /m.test(piece)) await endSection();
    if (name) {
      const text = (isAppended ? (files.get(name) ?? "") : "") + code;
      files.set(name, text);
      const showing = (language === "toml" ? shown(name, text) : undefined) ?? unviewed?.showing;
      unviewed = showing && { showing, after };
    }
    const command = language === "sh" ? /^framewright view ([^#\n]*)/m.exec(code)?.[1] : undefined;
    const showing = command && viewed(command.replace(/["']/g, "").trim().split(/ +/), isKnown);
    if (showing) {
      unviewed = undefined;
      pieces[after] += await link(showing);
    }
  }
  await endSection();
  return pieces.join("");
}
