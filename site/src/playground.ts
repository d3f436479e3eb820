// Keeps the viewer, the project and the editor in step.

import { Viewer, archive } from "../bindings/framewright_playground";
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
  ) {
    this.editor = new Editor(project, () => {
      say("Building…", "busy");
      clearTimeout(this.timer);
      this.timer = window.setTimeout(() => {
        this.rebuild();
      }, TYPING_PAUSE_MS);
    });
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
    const replaced = dropped.map(([path]) => path).filter((path) => this.project.edited().includes(path));
    if (replaced.some(isText) && !confirm(`Replace your ${replaced.join(", ")}?`)) return;
    for (const [path, bytes] of dropped) {
      // Edits to an older archive of that name would lie over this one's files.
      const inside = this.project.edited().filter((it) => it.startsWith(`${path}/`));
      if (inside.length && confirm(`Discard your edits inside the earlier ${path}?`)) {
        for (const it of inside) this.project.revert(it);
      }
      this.project.edit(path, bytes);
      for (const it of [path, ...inside]) this.editor.refresh(it);
    }
    const named = (pattern: RegExp): string[] => dropped.map(([path]) => path).filter((path) => pattern.test(path));
    const [archives, tomls, models] = [named(/\.zip$/i), named(/^([^/]+\/)?[^/]+\.toml$/i), named(/\.gl(b|tf)$/i)];
    if (archives.length) this.open({ variants: archives.map((pipeline) => ({ pipeline })) });
    else if (!tomls.length && models.length) this.open({ ...this.showing, scene: models[0] });
    else {
      this.rebuild();
      this.viewer?.openDropped(tomls);
    }
  }

  async share(): Promise<void> {
    const url = new URL(await toLink({ showing: this.showing, files: this.project.editedTexts() }), location.href);
    const left = this.project.edited().filter((path) => !isText(path));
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
    const download = `${pipeline.replace(/^.*\/|\.\w+$/g, "")}.zip`;
    make("a", { href, download }).click();
    URL.revokeObjectURL(href);
    const unsaved = settings?.length ? " Values from the controls are in it only once you press Save." : "";
    say(`Run it with: framewright view ${download}.${unsaved}`);
  }

  private editPipeline(): void {
    const name = this.showing.variants.at(0)?.pipeline ?? "";
    const spellings = [`${name}/framewright.toml`, `${name}.toml`, name];
    const paths = ["", "pipelines/", "pipelines/examples/"].flatMap((folder) => spellings.map((it) => folder + it));
    const scene = this.project.edited().find((path) => path === this.showing.scene && isText(path));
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

  private follow({ showing, isCurrent, files, problems, wantedPlace, missed, saved }: Report): void {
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
    else if (!this.isFetching && this.timer === undefined) {
      this.editor.setProblems(problems);
      const hasError = problems.some((problem) => problem.isError);
      if (hasError) say(showing ? "There are errors, so this is the last good version" : "It cannot open", "failed");
      else if (isCurrent && document.body.dataset.state !== "current") say("", "current");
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
