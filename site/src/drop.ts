// Files and folders that are dropped on the page.

export type Dropped = [path: string, bytes: Uint8Array][];

/** The viewer's own limit on one file. */
const MOST_BYTES = 1 << 30;

async function filesUnder(entry: FileSystemEntry): Promise<[string, File][]> {
  if (entry.isFile) {
    const file = await new Promise<File>((resolve, reject) => {
      (entry as FileSystemFileEntry).file(resolve, reject);
    });
    return [[entry.fullPath.slice(1), file]];
  }
  const reader = (entry as FileSystemDirectoryEntry).createReader();
  const found: [string, File][] = [];
  for (;;) {
    const batch = await new Promise<FileSystemEntry[]>((resolve, reject) => {
      reader.readEntries(resolve, reject);
    });
    if (!batch.length) return found;
    for (const inner of batch) if (!inner.name.startsWith(".")) found.push(...(await filesUnder(inner)));
  }
}

async function contentsOf(items: DataTransferItem[]): Promise<Dropped> {
  const lists = items.map(async (item): Promise<[string, File][]> => {
    const [entry, file] = [item.webkitGetAsEntry(), item.getAsFile()];
    return entry?.isDirectory ? filesUnder(entry) : file ? [[file.name, file]] : [];
  });
  const files = (await Promise.all(lists)).flat();
  if (files.reduce((sum, [, file]) => sum + file.size, 0) > MOST_BYTES) throw new Error("a drop may hold 1 GiB");
  return Promise.all(files.map(async ([path, file]) => [path, new Uint8Array(await file.arrayBuffer())]));
}

export function onDrop(take: (dropped: Promise<Dropped>) => void): void {
  const follow = (event: DragEvent): void => {
    if (!event.dataTransfer?.types.includes("Files")) return;
    // The editor would paste the file's text, and the browser would leave the page for it.
    event.preventDefault();
    event.stopPropagation();
    document.body.classList.toggle("is-dragged-over", event.type === "dragover");
    if (event.type === "drop") take(contentsOf([...event.dataTransfer.items]));
  };
  for (const type of ["dragover", "dragleave", "drop"] as const) addEventListener(type, follow, true);
}
