// The built-in files with the user's edits over them. The viewer's store is kept in step, and the
// edits are saved in the browser.

import { del, get, getMany, keys, set } from "idb-keyval";
import { read, write } from "../bindings/framewright_playground";
import { type BuiltIns, type Showing } from "./state";

const folderOf = (path: string): string => path.slice(0, path.lastIndexOf("/"));
const encode = (text: string): Uint8Array => new TextEncoder().encode(text);

export class Project {
  private readonly originals = new Map<string, Uint8Array>();
  /** A shared link's files lie between the two. */
  private readonly linked = new Map<string, Uint8Array>();
  private readonly edits = new Map<string, Uint8Array>();
  private readonly unfetched: Set<string>;
  /** Other tabs save under the same names, and must not write old text over new. */
  private readonly tabs = new BroadcastChannel("edits");
  onEditedElsewhere?: (path: string) => void;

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
    this.tabs.onmessage = ({ data }: MessageEvent<{ space: string; path: string; bytes?: Uint8Array }>): void => {
      if (data.space !== space) return;
      this.overlay(data.path, data.bytes);
      this.onEditedElsewhere?.(data.path);
    };
  }

  /** Lays the files of a link over the built-ins, and the saved edits over those. */
  async restore(linked: [string, string][]): Promise<Showing | undefined> {
    for (const [path, text] of linked) {
      this.linked.set(path, encode(text));
      this.publish(path);
    }
    try {
      const prefix = this.keyOf("");
      const own = (await keys<string>()).filter((key) => key.startsWith(prefix));
      const saved = await getMany<Uint8Array>(own);
      own.forEach((key, index) => {
        this.overlay(key.slice(prefix.length), saved[index]);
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

  /** Those that are not as built in. */
  own(): string[] {
    return [...new Set([...this.linked.keys(), ...this.edits.keys()])].sort();
  }

  edit(path: string, content: string | Uint8Array): void {
    const bytes = typeof content === "string" ? encode(content) : content;
    this.overlay(path, bytes);
    set(this.keyOf(path), bytes).catch(this.onUnsaved);
    this.tabs.postMessage({ space: this.space, path, bytes });
  }

  /** Takes in a file that the viewer has written. */
  adopt(path: string): void {
    this.edit(path, read(path) ?? "");
  }

  revert(path: string): void {
    this.overlay(path, undefined);
    del(this.keyOf(path)).catch(this.onUnsaved);
    this.tabs.postMessage({ space: this.space, path });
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
    this.publish(path);
  }

  private overlay(path: string, bytes: Uint8Array | undefined): void {
    if (bytes) this.edits.set(path, bytes);
    else this.edits.delete(path);
    this.publish(path);
  }

  private publish(path: string): void {
    write(path, this.edits.get(path) ?? this.linked.get(path) ?? this.originals.get(path));
  }
}
