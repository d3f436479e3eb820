import { byId, make } from "./dom";
import type { GalleryEntry } from "./state";

export function fillGallery(entries: GalleryEntry[], choose: (name: string) => void): void {
  const dialog = byId("gallery", HTMLDialogElement);
  for (const { name, summary, isRecipe } of entries) {
    const onclick = (): void => {
      dialog.close();
      choose(name);
    };
    const card = make(
      "button",
      { name, onclick },
      make("img", { loading: "lazy", alt: "", src: `gallery/${name}.jpg` }),
      make("b", { textContent: name }),
      make("small", { textContent: summary }),
    );
    byId(isRecipe ? "recipes" : "built-ins", HTMLElement).append(card);
  }
  byId("show-gallery", HTMLElement).onclick = (): void => {
    dialog.showModal();
  };
}
