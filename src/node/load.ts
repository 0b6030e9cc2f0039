import { readdir, readFile, stat } from 'node:fs/promises';
import { dirname, join, resolve } from 'node:path';
import { fileURLToPath } from 'node:url';
import { checkNoOptions, unexpected } from '../core/check.js';
import { FilePlace } from '../formats/error.js';
import type { Level } from '../formats/level.js';
import { checkFileSize } from '../formats/limits.js';
import { checkReadOptions, IMPORT_OPTIONS, type ImportOptions } from '../formats/options.js';
import { readLevel } from '../formats/read.js';
import { readScenarios, type Scenario } from '../formats/scenarios.js';
import type { LoadedWorld } from '../formats/world/loaded.js';
import { checkWorldOptions, WORLD_OPTIONS, type WorldImportOptions } from '../formats/world/options.js';
import { readWorld } from '../formats/world/read.js';

/** A URL, or a Windows share, which the system would fetch over the network. */
const REMOTE = /^([a-z][a-z\d+.-]+:\/\/|[\\/]{2}(?![?.][\\/][a-z]:))/i;

/**
 * Reads a level in any format from disk, with the tilesets, templates and levels that it refers to, and for a Tiled
 * map the project beside or above it. It reads regular files only, and never uses the network.
 */
export async function loadLevel(file: string | URL, options: ImportOptions = {}): Promise<Level> {
  checkReadOptions(options, IMPORT_OPTIONS);
  const path = pathOf(file);
  const { project = findTiledProject } = options;
  return readLevel(await readLocalFile(path), { ...options, project, file: path, load: readLocalFile });
}

/** As `readWorld`, from disk. It finds the files and the project as {@link loadLevel} does. */
export async function loadWorld(file: string | URL, options: WorldImportOptions = {}): Promise<LoadedWorld> {
  checkWorldOptions(options, WORLD_OPTIONS);
  const path = pathOf(file);
  const { project = findTiledProject, files = filesBeside } = options;
  return readWorld(await readLocalFile(path), {
    ...options,
    project,
    files,
    file: path,
    load: readLocalFile,
  });
}

export async function filesBeside(file: string): Promise<string[]> {
  const entries = await readdir(dirname(file), { withFileTypes: true });
  return entries
    .filter((entry) => !entry.isDirectory() && !entry.name.startsWith('.'))
    .map(({ name }) => name);
}

/** The `.tiled-project` in the folder of a map, or in the nearest above it that has one. */
export async function findTiledProject(file: string): Promise<string | undefined> {
  for (let folder = dirname(resolve(file)); ; folder = dirname(folder)) {
    // A folder above the game's may well be closed to us.
    const names = await readdir(folder).catch(() => []);
    const projects = names
      .filter((name) => /^[^.].*\.tiled-project$/i.test(name))
      .map((name) => join(folder, name));
    if (projects.length > 1)
      throw new FilePlace(file).error(
        `it could belong to ${projects.join(' or ')}; choose with the project option`,
      );
    if (projects.length === 1 || folder === dirname(folder)) return projects.at(0);
  }
}

/** Reads a Moving AI `.scen` file from disk. */
export async function loadScenarios(file: string | URL, ...extra: []): Promise<Scenario[]> {
  checkNoOptions('loadScenarios', extra);
  const path = pathOf(file);
  return readScenarios(await readLocalFile(path), { file: path });
}

/**
 * The bytes of a file on disk: the `load` option for Node. It refuses URLs, anything but a regular file, and a
 * file past the size limit, each with a `LevelError`.
 */
export async function readLocalFile(file: string | URL, ...extra: []): Promise<Uint8Array> {
  checkNoOptions('readLocalFile', extra);
  const path = pathOf(file);
  const place = new FilePlace(path);
  const missing = (problem: string, cause?: unknown): Error =>
    place.error(problem, { code: 'missing-file', missingFile: path, cause });
  const fail = (cause: NodeJS.ErrnoException): never => {
    throw missing(
      cause.code === 'ENOENT' ? 'there is no such file' : `it cannot be read (${cause.code})`,
      cause,
    );
  };
  if (REMOTE.test(path)) throw missing('levels are read from disk, never from the network');
  const entry = await stat(path).catch(fail);
  if (!entry.isFile())
    throw missing(`it is ${entry.isDirectory() ? 'a folder' : 'a device or a pipe'}, not a file`);
  checkFileSize(entry.size, place);
  return readFile(path).catch(fail);
}

export function pathOf(file: string | URL): string {
  if (file instanceof URL) return file.protocol === 'file:' ? fileURLToPath(file) : file.href;
  if (typeof file !== 'string') throw unexpected('file', file, 'a path or a file URL');
  return file;
}
