// The built-in files with the user's edits over them. The viewer's store is kept in step, and the
// edits are saved in the browser.

import { del, get, getMany, keys, set } from "idb-keyval";
import { read, write } from "../bindings/framewright_playground";
import { type BuiltIns, type Showing, isText } from "./state";

const folderOf = (path: string): string => path.slice(0, path.lastIndexOf("/"));
const encode = (text: string): Uint8Array => new TextEncoder().encode(text);

export class Project {
  private readonly originals = new Map<string, Uint8Array>();
  private readonly edits = new Map<string, Uint8Array>();
  private readonly unfetched: Set<string>;

  /**
   * Edits are saved under the name `space`. A shared link has its own, so that following one
   * overwrites nothing.
   */
  constructor(
    builtIns: BuiltIns,
    private readonly space: string,
    private readonly onUnsaved: (why: unknown) => void,
  ) {
    this.unfetched = new Set(builtIns.fetched);
    for (const [path, text] of Object.entries(builtIns.texts)) this.addOriginal(path, encode(text));
  }

  /** Lays the files of a link over the built-ins, and the saved edits over those. */
  async restore(linked: [string, string][]): Promise<Showing | undefined> {
    for (const [path, text] of linked) this.overlay(path, encode(text));
    try {
      const prefix = this.keyOf("");
      const own = (await keys<string>()).filter((key) => key.startsWith(prefix));
      const saved = await getMany<Uint8Array | null>(own);
      own.forEach((key, index) => {
        this.overlay(key.slice(prefix.length), saved[index] ?? undefined);
      });
      return await get<Showing>(`${this.space} showing`);
    } catch (why) {
      this.onUnsaved(why);
      return undefined;
    }
  }

  remember(showing: Showing): void {
    set(`${this.space} showing`, showing).catch(this.onUnsaved);
  }

  text(path: string): string | undefined {
    const bytes = read(path);
    return bytes && new TextDecoder().decode(bytes);
  }

  edited(): string[] {
    return [...this.edits.keys()].sort();
  }

  /** The edited files that can travel in a link. */
  editedTexts(): [string, string][] {
    return this.edited().filter(isText).map((path) => [path, this.text(path) ?? ""]);
  }

  edit(path: string, content: string | Uint8Array): void {
    const bytes = typeof content === "string" ? encode(content) : content;
    this.overlay(path, bytes);
    set(this.keyOf(path), bytes).catch(this.onUnsaved);
  }

  /** Takes in a file that the viewer has written. */
  adopt(path: string): void {
    this.edit(path, read(path) ?? "");
  }

  revert(path: string): void {
    this.overlay(path, undefined);
    // Null hides a link's own version too.
    (this.space ? set(this.keyOf(path), null) : del(this.keyOf(path))).catch(this.onUnsaved);
  }

  lacks(paths: string[]): boolean {
    return paths.some((path) => this.unfetched.has(path));
  }

  /**
   * Fetches those of `paths` that are built in, with their neighbours, which the same scene will
   * want next. With no paths, fetches all. No other name ever becomes a request.
   */
  async fetch(paths?: string[]): Promise<void> {
    const folders = paths && new Set(paths.filter((path) => this.unfetched.has(path)).map(folderOf));
    const wanted = [...this.unfetched].filter((path) => folders?.has(folderOf(path)) ?? true);
    const fetchOne = async (path: string): Promise<void> => {
      const response = await fetch(`files/${path}`);
      if (!response.ok) throw new Error(`cannot fetch ${path}: ${response.statusText}`);
      this.addOriginal(path, new Uint8Array(await response.arrayBuffer()));
      this.unfetched.delete(path);
    };
    await Promise.all(wanted.map(fetchOne));
  }

  private keyOf(path: string): string {
    return `${this.space} file ${path}`;
  }

  private addOriginal(path: string, bytes: Uint8Array): void {
    this.originals.set(path, bytes);
    if (!this.edits.has(path)) write(path, bytes);
  }

  private overlay(path: string, bytes: Uint8Array | undefined): void {
    if (bytes) this.edits.set(path, bytes);
    else this.edits.delete(path);
    write(path, bytes ?? this.originals.get(path));
  }
}
