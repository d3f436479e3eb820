// Keeps the viewer, the project and the editor in step.

import { Viewer, archive, kind } from "../bindings/framewright_playground";
import { byId, giveUp, make, messageOf, say } from "./dom";
import type { Dropped } from "./drop";
import { Editor } from "./editor";
import { toLink } from "./link";
import type { Project } from "./project";
import { type Report, type Showing, isText } from "./state";

/** A build holds the page still, so it waits for a pause in the typing. */
const TYPING_PAUSE_MS = 250;
/** A narrower canvas starts without the controls. */
const ROOM_FOR_PANELS = 700;

const stemOf = (path: string): string => path.replace(/^.*\/|\.\w+$/g, "");

export class Playground {
  private readonly editor: Editor;
  private readonly panels = byId("panels", HTMLInputElement);
  private viewer?: Viewer;
  /** Until it has, a change to the files opens it again. */
  private hasOpened = false;
  private isFetching = false;
  private timer?: number;

  constructor(
    private readonly project: Project,
    private showing: Showing,
    /** What a reset returns to. */
    private readonly first: Showing,
  ) {
    const rebuildSoon = (): void => {
      say("Building…", "busy");
      clearTimeout(this.timer);
      this.timer = window.setTimeout(this.rebuild.bind(this), TYPING_PAUSE_MS);
    };
    this.editor = new Editor(project, rebuildSoon);
    project.onEditedElsewhere = (path): void => {
      this.editor.refresh(path);
      rebuildSoon();
    };
    this.editPipeline();
  }

  async start(canvas: HTMLCanvasElement): Promise<void> {
    const report = (json: string): void => {
      // The viewer cannot take calls in the middle of its own.
      queueMicrotask(() => {
        this.follow(JSON.parse(json) as Report);
      });
    };
    this.viewer = await Viewer.start(canvas, report, (why: string) => {
      giveUp(`The viewer has crashed. Your edits are kept: undo the last, and reload the page.\n\n${why}`);
    });
    this.panels.checked = canvas.clientWidth >= ROOM_FOR_PANELS;
    this.panels.onchange = (): void => this.viewer?.showPanels(this.panels.checked);
    this.open(this.showing);
  }

  open(showing: Showing): void {
    [this.showing, this.hasOpened] = [showing, false];
    this.project.remember(showing);
    this.editPipeline();
    this.rebuild();
  }

  drop(dropped: Dropped): void {
    const [all, edited] = [dropped.map(([path]) => path), this.project.edited()];
    const replaced = all.filter((path) => edited.includes(path));
    if (replaced.some(isText) && !confirm(`Replace your ${replaced.join(", ")}?`)) return;
    for (const [path, bytes] of dropped) {
      // Edits to an older archive of that name would lie over this one's files.
      const inside = edited.filter((it) => it.startsWith(`${path}/`));
      if (inside.length && confirm(`Discard your edits inside the earlier ${path}?`)) {
        for (const it of inside) this.project.revert(it);
      }
      this.project.edit(path, bytes);
      this.editor.refresh(path);
    }
    // Of a folder, only what lies at its top or in its `pipelines/` is meant to be opened, or else a model.
    const paths = all.filter((path) => /^([^/]+\/)?(pipelines\/)?[^/]+$/.test(path));
    const pipelines = paths.filter((path) => kind(path) === "pipeline");
    const bases = pipelines.map((path) => (isText(path) && /^extends.*/m.exec(this.project.text(path) ?? "")?.[0]) || "");
    const pipeline = pipelines.find((path) => !bases.some((line) => line.split(/\W+/).includes(stemOf(path))));
    const scene = [...paths.filter(isText), ...all.filter((path) => !isText(path))].find((path) => kind(path) === "scene");
    if (pipeline) this.open({ variants: [{ pipeline }] });
    else if (scene) this.open({ ...this.showing, scene });
    else if (all.some(isText) || document.body.dataset.state === "failed") this.rebuild();
    else {
      this.viewer?.reload();
      say(`Added ${all.join(", ")}. There is no pipeline, scene, model or archive to open`);
    }
  }

  reset(): void {
    const edited = this.project.edited();
    if (!confirm(`Discard all your edits and dropped files (${String(edited.length)})?`)) return;
    for (const path of edited) {
      this.project.revert(path);
      this.editor.refresh(path);
    }
    this.open(this.first);
  }

  async share(): Promise<void> {
    const own = this.project.own();
    const files = own.filter(isText).map((path): [string, string] => [path, this.project.text(path) ?? ""]);
    const url = new URL(await toLink({ showing: this.showing, files }), location.href);
    const left = own.filter((path) => !isText(path));
    try {
      await navigator.clipboard.writeText(url.href);
    } catch {
      prompt("Copy this link", url.href);
    }
    say(left.length ? `Copied a link. It carries only text, so not ${left.join(", ")}` : "Copied a link");
  }

  async download(): Promise<void> {
    await this.project.fetch();
    const href = URL.createObjectURL(new Blob([archive(JSON.stringify(this.showing)).slice()]));
    const [{ pipeline, settings }] = this.showing.variants;
    const download = `${stemOf(pipeline)}.zip`;
    make("a", { href, download }).click();
    URL.revokeObjectURL(href);
    const unsaved = settings?.length ? " Values from the controls are in it only once you press Save." : "";
    say(`Run it with: framewright view ${download}.${unsaved}`);
  }

  private editPipeline(): void {
    const name = this.showing.variants.at(0)?.pipeline ?? "";
    const spellings = [`${name}/framewright.toml`, `${name}.toml`, name];
    const paths = ["", "pipelines/", "pipelines/examples/"].flatMap((folder) => spellings.map((it) => folder + it));
    const scene = this.project.own().find((path) => path === this.showing.scene && isText(path));
    this.editor.open(scene ?? paths.find((path) => isText(path) && this.project.text(path) !== undefined) ?? "");
  }

  private rebuild(): void {
    this.timer = undefined;
    if (!this.viewer) return;
    say("Building…", "busy");
    try {
      if (this.hasOpened) this.viewer.reload();
      else this.viewer.open(JSON.stringify(this.showing));
      this.viewer.showPanels(this.panels.checked);
    } catch (why) {
      say(messageOf(why), "failed");
    }
  }

  private follow({ showing, isBuilding, files, problems, wantedPlace, missed, saved }: Report): void {
    if (showing) {
      const isOther = showing.variants[0].pipeline !== this.showing.variants[0].pipeline;
      [this.showing, this.hasOpened] = [showing, true];
      this.project.remember(showing);
      this.editor.setFilesInUse(files);
      if (isOther) this.editPipeline();
    }
    for (const path of saved) {
      this.project.adopt(path);
      this.editor.refresh(path);
    }
    if (wantedPlace) this.editor.reveal(wantedPlace);
    if (this.project.lacks(missed)) this.fetch(missed);
    else if (saved.length) this.rebuild();
    else if (!isBuilding && !this.isFetching && this.timer === undefined) {
      this.editor.setProblems(problems);
      const hasError = problems.some((problem) => problem.isError);
      if (hasError) say(showing ? "There are errors, so this is the last good version" : "It cannot open", "failed");
      else if (showing && document.body.dataset.state !== "current") say("", "current");
    }
  }

  private fetch(paths: string[]): void {
    this.isFetching = true;
    say("Fetching the scene…", "busy");
    this.project
      .fetch(paths)
      .finally(() => (this.isFetching = false))
      .then(
        () => {
          this.rebuild();
        },
        (why: unknown) => {
          say(messageOf(why), "failed");
        },
      );
  }
}
