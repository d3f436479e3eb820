// Reads the address, loads what the page needs, and wires up its buttons.

import loadViewer from "../bindings/framewright_playground";
import { byId, giveUp, messageOf, say } from "./dom";
import { onDrop } from "./drop";
import { fillGallery } from "./gallery";
import { LINK_PREFIX, fromLink } from "./link";
import { Playground } from "./playground";
import { Project } from "./project";
import type { BuiltIns, Showing } from "./state";

const FIRST_LOOK = "hd2d";
const NO_WEBGPU =
  "The playground draws with WebGPU, which this browser does not offer here. It needs a recent " +
  "browser, and a page that is served over HTTPS or from localhost.\n\nYou can still read and edit the files.";

const alone = (pipeline: string): Showing => ({ variants: [{ pipeline }] });

function complain(why: unknown): void {
  say(messageOf(why));
}

/** The viewer would swallow these. */
function keepBrowserKeys(event: KeyboardEvent): void {
  const isViewers = event.ctrlKey || event.metaKey ? /^[sef]$/i.test(event.key) : !/^(Tab|F5|F1[12])$/.test(event.key);
  if (event.target instanceof HTMLCanvasElement && !isViewers && !/^(Control|Meta)$/.test(event.key)) {
    event.stopPropagation();
  }
}

async function main(canvas: HTMLCanvasElement): Promise<void> {
  addEventListener("hashchange", () => {
    location.reload();
  });
  addEventListener("keydown", keepBrowserKeys, true);
  const isShared = location.hash.startsWith(LINK_PREFIX);
  byId("leave", HTMLElement).hidden = !isShared;
  const [builtIns, shared] = await Promise.all([
    fetch("built-ins.json").then((response) => response.json() as Promise<BuiltIns>),
    isShared ? fromLink(location.hash) : undefined,
    loadViewer(),
  ]);
  const project = new Project(builtIns, isShared ? location.hash : "", (why) => {
    say(`This browser is not keeping your edits: ${messageOf(why)}`);
  });
  const saved = await project.restore(shared?.files ?? []);
  const named = new URLSearchParams(location.hash.slice(1)).get("open");
  if (named) history.replaceState(null, "", location.pathname);

  // Following a link again shows what it names, though one may have gone elsewhere from it.
  const isRefresh = performance.getEntriesByType("navigation").some((it) => "type" in it && it.type === "reload");
  const first = shared?.showing ?? alone(FIRST_LOOK);
  const resumed = shared && !isRefresh ? first : (saved ?? first);
  const playground = new Playground(project, named ? alone(named) : resumed, first);
  byId("reset", HTMLElement).onclick = playground.reset.bind(playground);
  fillGallery(builtIns.gallery, (name) => {
    playground.open(alone(name));
  });
  byId("share", HTMLElement).onclick = (): Promise<void> => playground.share().catch(complain);
  byId("download", HTMLElement).onclick = (): Promise<void> => playground.download().catch(complain);
  onDrop((dropped) => {
    dropped.then(playground.drop.bind(playground)).catch(complain);
  });
  await playground.start(canvas).catch((why: unknown) => {
    giveUp("gpu" in navigator ? `${NO_WEBGPU}\n\n${messageOf(why)}` : NO_WEBGPU);
  });
}

await main(document.getElementsByTagName("canvas")[0]).catch((why: unknown) => {
  giveUp(`The playground cannot start: ${messageOf(why)}`);
});
