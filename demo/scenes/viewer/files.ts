/** Files by path, such as `hero/walk.png`. */
export type Files = Map<string, File>;

/** What an operating system or a version control system leaves in a folder. */
const HIDDEN = /(^|\/)(\.|Thumbs\.db$|__MACOSX)/;

export function pickedFiles(list: Iterable<File>): Files {
  const files: Files = new Map();
  for (const file of list) {
    const path = file.webkitRelativePath || file.name;
    if (!HIDDEN.test(path)) files.set(path, file);
  }
  return files;
}

export async function droppedFiles(drop: DataTransfer): Promise<Files> {
  // A drop can be read only until the first await.
  const folders = [...drop.items]
    .map((item) => item.webkitGetAsEntry())
    .filter((entry) => entry?.isDirectory) as FileSystemDirectoryEntry[];
  const files = pickedFiles(drop.files);
  for (const folder of folders) {
    files.delete(folder.name);
    await addFolder(files, folder);
  }
  return files;
}

async function addFolder(
  files: Files,
  folder: FileSystemDirectoryEntry,
): Promise<void> {
  // A reader gives some of the entries at each call, and at last none.
  const reader = folder.createReader();
  let entries: FileSystemEntry[];
  do {
    entries = await new Promise(reader.readEntries.bind(reader));
    for (const entry of entries) {
      if (HIDDEN.test(entry.name)) continue;
      if (entry.isDirectory)
        await addFolder(files, entry as FileSystemDirectoryEntry);
      else
        files.set(
          entry.fullPath.slice(1),
          await fileOf(entry as FileSystemFileEntry),
        );
    }
  } while (entries.length > 0);
}

const fileOf = (entry: FileSystemFileEntry): Promise<File> =>
  new Promise(entry.file.bind(entry));
