// The code editor, its list of files, and the problems beneath it.

import { indentWithTab } from "@codemirror/commands";
import { StreamLanguage, indentUnit } from "@codemirror/language";
import { toml } from "@codemirror/legacy-modes/mode/toml";
import { type Diagnostic, lintGutter, setDiagnostics } from "@codemirror/lint";
import { EditorState } from "@codemirror/state";
import { oneDark } from "@codemirror/theme-one-dark";
import { keymap } from "@codemirror/view";
import { EditorView, basicSetup } from "codemirror";
import { byId, make } from "./dom";
import type { Project } from "./project";
import { type Place, type Problem, isText } from "./state";
import { wgsl } from "./wgsl";

export class Editor {
  private readonly view = new EditorView({ parent: byId("editor", HTMLElement) });
  private readonly chooser = byId("file", HTMLSelectElement);
  private readonly revert = byId("revert", HTMLButtonElement);
  /** Of the files that have been open, with their undo history. */
  private readonly states = new Map<string, EditorState>();
  private path = "";
  private inUse: string[] = [];
  private problems: Problem[] = [];

  constructor(
    private readonly project: Project,
    private readonly onEdit: () => void,
  ) {
    this.chooser.onchange = (): void => {
      this.open(this.chooser.value);
    };
    this.revert.onclick = (): void => {
      if (!confirm(`Discard your changes to ${this.path}?`)) return;
      project.revert(this.path);
      this.refresh(this.path);
      onEdit();
    };
    byId("new-file", HTMLButtonElement).onclick = (): void => {
      const path = prompt("The new file's name, ending in .toml or .wgsl", "shaders/mine.wgsl")?.trim();
      if (!path || !isText(path)) return;
      if (project.text(path) === undefined) project.edit(path, "");
      this.open(path);
      onEdit();
    };
  }

  open(path: string): void {
    const state = this.states.get(path) ?? this.load(path);
    if (!state) return;
    this.path = path;
    this.states.set(path, state);
    this.view.setState(state);
    this.mark();
    this.listFiles();
  }

  /** For a file, or an archive, that was changed outside the editor. */
  refresh(changed: string): void {
    for (const path of [...this.states.keys()]) if (`${path}/`.startsWith(`${changed}/`)) this.states.delete(path);
    if (this.states.has(this.path)) this.listFiles();
    else this.open([this.path, ...this.inUse].find((it) => this.project.text(it) !== undefined) ?? "");
  }

  reveal({ path, from }: Place): void {
    this.open(path);
    if (path !== this.path) return;
    const anchor = Math.min(from, this.view.state.doc.length);
    this.view.dispatch({ selection: { anchor }, effects: EditorView.scrollIntoView(anchor, { y: "center" }) });
    this.view.focus();
  }

  setFilesInUse(paths: string[]): void {
    const inUse = paths.filter(isText);
    if (inUse.join() === this.inUse.join()) return;
    this.inUse = inUse;
    this.listFiles();
  }

  setProblems(problems: Problem[]): void {
    if (JSON.stringify(problems) === JSON.stringify(this.problems)) return;
    this.problems = problems;
    const row = ({ isError, message, places }: Problem): HTMLElement => {
      const place = places.at(0);
      const textContent = (place ? `${place.path}:${String(place.line)}: ` : "") + message;
      const onclick = (): void => {
        if (place) this.reveal(place);
      };
      return make("li", {}, make("button", { textContent, onclick, className: isError ? "error" : "" }));
    };
    byId("problems", HTMLElement).replaceChildren(...problems.map(row));
    this.mark();
  }

  private load(path: string): EditorState | undefined {
    const doc = this.project.text(path);
    if (doc === undefined || !isText(path)) return undefined;
    const follow = EditorView.updateListener.of(({ state, docChanged }) => {
      this.states.set(path, state);
      if (!docChanged) return;
      this.project.edit(path, state.doc.toString());
      if (this.revert.disabled) this.listFiles();
      this.onEdit();
    });
    const language = path.toLowerCase().endsWith(".wgsl") ? wgsl : StreamLanguage.define(toml);
    // Carriage returns are kept, since the viewer's offsets count them.
    const format = [EditorState.lineSeparator.of("\n"), indentUnit.of("    "), keymap.of([indentWithTab])];
    return EditorState.create({ doc, extensions: [basicSetup, oneDark, lintGutter(), language, format, follow] });
  }

  private mark(): void {
    const within = (offset: number): number => Math.min(offset, this.view.state.doc.length);
    const marks = this.problems.flatMap(({ isError, message, places }) =>
      places
        .filter(({ path }) => path === this.path)
        .map(({ from, to }): Diagnostic => ({
          from: within(from),
          to: within(to),
          severity: isError ? "error" : "warning",
          message,
        })),
    );
    this.view.dispatch(setDiagnostics(this.view.state, marks));
  }

  private listFiles(): void {
    const edited = this.project.edited().filter(isText);
    const others = [...new Set([...this.project.own().filter(isText), ...this.inUse, this.path])].filter((path) => path && !edited.includes(path));
    const group = ([label, paths]: [string, string[]]): HTMLElement[] =>
      paths.length ? [make("optgroup", { label }, ...paths.map((path) => new Option(path, path)))] : [];
    this.chooser.replaceChildren(...Object.entries({ Edited: edited, "In use": others }).flatMap(group));
    this.chooser.value = this.path;
    this.revert.disabled = !edited.includes(this.path);
  }
}
