import { LevelError, listLevels, readLevel, type Level, type Walls } from 'pathwright/formats';
import { bytesOf, mapsAmong, pathOf, projectOf } from './chosen-files.js';
import { readMap, withImages, withWalls, type MapFiles } from './map-files.js';
import { nearestImage, ReferencedFiles } from './referenced-files.js';

/** What an import may have to ask, in this order. Each gives undefined if the user gives up. */
export interface ImportPrompts {
  forMap(paths: readonly string[]): Promise<string | undefined>;
  forLevel(levels: readonly string[], file: string): Promise<string | undefined>;
  /** @param problem What to beware of, or what was wrong with the last choice. */
  forFile(missing: string, neededBy: string, problem?: string): Promise<readonly File[] | undefined>;
  forWalls(map: MapFiles): Promise<Walls | undefined>;
}

export interface Imported {
  readonly level: Level;
  readonly map: MapFiles;
}

/** Reads a level among files that were chosen together, asking for whatever is missing or unclear. */
export async function importLevel(
  chosen: readonly File[],
  ask: ImportPrompts,
): Promise<Imported | undefined> {
  const maps = await mapsAmong(chosen);
  if (maps.length === 0) throw new Error('None of those files is a map.');
  const paths = maps.map(pathOf);
  const file = maps.length > 1 ? await ask.forMap(paths) : paths[0];
  if (file === undefined) return undefined;
  const main = maps[paths.indexOf(file)];
  const map = await gather(main, chosen, ask);
  return map && settleWalls(map, ask.forWalls);
}

/** Reads a map, and asks for its walls for as long as they are unclear. */
export async function settleWalls(
  map: MapFiles,
  ask: ImportPrompts['forWalls'],
): Promise<Imported | undefined> {
  try {
    return { level: await readMap(map), map };
  } catch (error) {
    if (!(error instanceof LevelError) || error.code !== 'unknown-walls') throw error;
    const walls = await ask(map);
    return walls && settleWalls(withWalls(map, walls), ask);
  }
}

/** Finds out which level of a map is wanted, and gets every file that this one level needs. */
async function gather(
  main: File,
  chosen: readonly File[],
  ask: ImportPrompts,
): Promise<MapFiles | undefined> {
  const file = pathOf(main);
  const content = await bytesOf(main);
  const others = new ReferencedFiles(main, chosen);
  const files = new Map([[file, new Blob([content])]]);
  const load = async (path: string): Promise<ArrayBuffer | undefined> => {
    const found = others.find(path);
    const bytes = found && (await bytesOf(found));
    if (bytes) files.set(path, new Blob([bytes]));
    return bytes;
  };
  let project: string | undefined;
  const options = { file, load, project: () => (project = projectOf(main, chosen)) };
  let level: string | undefined;
  for (;;) {
    try {
      const levels = level === undefined ? await listLevels(content, options) : [];
      if (levels.length > 1) {
        level = await ask.forLevel(levels, main.name);
        if (level === undefined) return undefined;
      }
      await readLevel(content, { ...options, level });
      break;
    } catch (error) {
      if (!(error instanceof LevelError)) throw error;
      const { code, missingFile } = error;
      // The reader comes to the walls only once it has every file.
      if (code === 'unknown-walls') break;
      if (missingFile === undefined || others.find(missingFile)) throw error;
      const isGiven = await others.ask(missingFile, (path, problem) => ask.forFile(path, file, problem));
      if (!isGiven) return undefined;
    }
  }
  return withImages({ file, files, options: { level, project } }, (path) => nearestImage(path, others.all));
}
