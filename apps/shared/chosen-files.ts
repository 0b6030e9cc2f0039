/** The files that a user has chosen or dropped, alone or in folders. */
import { LevelError, LIMITS } from 'pathwright/formats';

/** A folder with more files than this is taken for a slip, such as a whole disk. */
const MOST_FILES = 50_000;
const SKIPPED = /(^|\/)(\.[^/]*|node_modules)(\/|$)/;

const IMAGE = /\.(png|jpe?g|gif|webp|bmp|avif)$/i;
const MAP = /\.(tmx|tmj|ldtk|[ct]sv)$/i;
/** Files that a map refers to, or that only lie beside it. */
const COMPANION = /\.(tsx|tsj|tx|tj|ldtkl|tiled-project|tiled-session)$/i;
/** These may hold a map, but in a game's folder they seldom do. */
const LAST_RESORT = /\.(txt|map|ldtkl)$/i;

/** With the folders that it came in, if it came in any. */
export function pathOf(file: File): string {
  return file.webkitRelativePath || file.name;
}

export function isLoose(file: File): boolean {
  return !pathOf(file).includes('/');
}

export function isImage({ name }: File): boolean {
  return IMAGE.test(name);
}

export async function bytesOf(file: File): Promise<ArrayBuffer> {
  if (file.size <= LIMITS.fileBytes) return file.arrayBuffer();
  throw new LevelError(file.name, `the file is over the limit of ${LIMITS.fileBytes / 2 ** 20} MiB`, {
    code: 'too-large',
  });
}

/** Must be called while the drop's event is handled. Hidden folders and `node_modules` are left out. */
export async function filesOfDrop({ items }: DataTransfer): Promise<File[]> {
  const dropped = [...items].map((item) => ({ entry: item.webkitGetAsEntry(), file: item.getAsFile() }));
  const files: File[] = [];
  const walk = async (folder: FileSystemDirectoryEntry): Promise<void> => {
    const reader = folder.createReader();
    const next = (): Promise<FileSystemEntry[]> =>
      new Promise((resolve, reject) => reader.readEntries(resolve, reject));
    // A reader gives a folder's entries a batch at a time.
    for (let entries = await next(); entries.length > 0; entries = await next()) {
      for (const entry of entries.filter(({ name }) => !SKIPPED.test(name))) {
        if (entry.isDirectory) await walk(entry as FileSystemDirectoryEntry);
        else files.push(...(await fileOf(entry as FileSystemFileEntry)));
        if (files.length > MOST_FILES)
          throw new RangeError(
            `That folder holds over ${MOST_FILES.toLocaleString('en-US')} files. Drop the one with your maps.`,
          );
      }
    }
  };
  for (const { entry, file } of dropped) {
    if (entry?.isDirectory) await walk(entry as FileSystemDirectoryEntry);
    else if (file) files.push(file);
  }
  return files;
}

/** The file with its path for a name; none if it cannot be opened, as a broken link cannot. */
function fileOf(entry: FileSystemFileEntry): Promise<File[]> {
  return new Promise((resolve) =>
    entry.file(
      (file) => resolve([new File([file], entry.fullPath.slice(1), { lastModified: file.lastModified })]),
      () => resolve([]),
    ),
  );
}

/** Those that could be opened as a level, in the order of their paths. */
export async function mapsAmong(chosen: readonly File[]): Promise<File[]> {
  if (chosen.length === 1 && isLoose(chosen[0])) return [...chosen];
  const files = chosen.filter((file) => !isImage(file) && !SKIPPED.test(pathOf(file).replace(/^[^/]*/, '')));
  const textOf = (file: File): Promise<string> => file.slice(0, LIMITS.fileBytes).text();
  const looseText = (await Promise.all(files.filter(isLoose).map(textOf))).join();
  const isMap = async (file: File): Promise<boolean> => {
    if (MAP.test(file.name)) return true;
    if (COMPANION.test(file.name)) return false;
    const json = /\.json$/i.test(file.name) ? await textOf(file) : '';
    if (/"(tilesets|pathwright-level|jsonVersion)"|^\s*\[\s*\[/.test(json)) return true;
    return isLoose(file) && !json.includes('"tilewidth"') && !looseText.includes(file.name);
  };
  const maps: File[] = [];
  for (const file of files) if (await isMap(file)) maps.push(file);
  if (maps.length === 0) maps.push(...files.filter(({ name }) => LAST_RESORT.test(name)));
  return maps.sort((a, b) => pathOf(a).localeCompare(pathOf(b), 'en', { numeric: true }));
}

/** The path of the Tiled project that holds the defaults of a map's classes: the nearest above it, or else any. */
export function projectOf(map: File, files: readonly File[]): string | undefined {
  const all = files.map(pathOf).filter((path) => /\.tiled-project$/i.test(path));
  const folderOf = (path: string): string => path.slice(0, path.lastIndexOf('/') + 1);
  const above = all.filter((path) => pathOf(map).startsWith(folderOf(path)));
  const depth = Math.max(...above.map((path) => folderOf(path).length));
  const paths =
    above.length === 0 && isLoose(map) ? all : above.filter((path) => folderOf(path).length === depth);
  if (paths.length > 1)
    throw new Error(`The map could belong to ${paths.join(' or ')}. Choose only one of them.`);
  return paths.at(0);
}
