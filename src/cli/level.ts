/** Reads a level as the flags ask. */
import { show } from '../core/check.js';
import { LevelError } from '../formats/error.js';
import { parseLevel } from '../formats/json/parse.js';
import type { LevelDocument } from '../formats/json/schema.js';
import { stringifyLevel } from '../formats/json/stringify.js';
import type { Level, LevelSource } from '../formats/level.js';
import type { ReadOptions, Walls, WallSelection } from '../formats/options.js';
import { readLevel } from '../formats/read.js';
import { findTiledProject, readLocalFile } from '../node/load.js';
import { isSavedMesh, readInput, type Input } from './files.js';
import type { LevelFlags } from './flags.js';
import { cellsAt } from './places.js';
import type { Terminal } from './terminal.js';
import { inFlags } from './wording.js';

/** A level that was read from a file. The texts of its source name flags. */
export type OpenLevel = Level & { readonly source: LevelSource };

/**
 * Whatever the reader assumed or left out goes to standard error.
 * @param input What is at the path, if that has been read already.
 */
export async function openLevel(
  terminal: Terminal,
  flags: LevelFlags,
  path: string | undefined,
  input?: Input,
): Promise<OpenLevel> {
  return useLevel(
    terminal,
    flags,
    await readLevelAsAsked(flags, path, input ?? (await readInput(terminal, path))),
  );
}

/** Calls a reader with the options that the flags stand for. Its errors and the texts of its source then name flags. */
export async function readAsAsked<Read extends { readonly source: LevelSource | undefined }>(
  flags: LevelFlags,
  path: string | undefined,
  input: Input,
  reader: (content: Uint8Array, options: ReadOptions) => Promise<Read>,
): Promise<Read & { readonly source: LevelSource }> {
  const { content, file } = input;
  if (isSavedMesh(input))
    throw new Error(`${file} is a navigation mesh, which only find, info and render take`);
  if (/\.(glb|gltf|obj)$/i.test(file))
    throw new Error(`${file} is a 3D level: make a mesh of it with pathwright bake`);
  const walls = wallsOf(flags);
  const options = {
    file,
    load: readLocalFile,
    // What is piped in lies in no folder.
    project: flags.project ?? (file === path ? findTiledProject : undefined),
    format: flags.format,
    level: flags.level,
    costs: flags.cost,
    walls,
  };
  const read = await reader(content, options).catch((error: unknown) => {
    if (!(error instanceof LevelError)) throw error;
    throw new LevelError(error.file, inFlags(error.problem, walls), error);
  });
  const { wallRule, notes, ...origin } = read.source as LevelSource;
  return {
    ...read,
    source: {
      ...origin,
      wallRule: inFlags(wallRule, walls),
      notes: notes.map((note) => inFlags(note, walls)),
    },
  };
}

export function readLevelAsAsked(
  flags: LevelFlags,
  path: string | undefined,
  input: Input,
): Promise<OpenLevel> {
  return readAsAsked(flags, path, input, readLevel);
}

/** Prints a level's notes, and makes the changes that the flags ask for. */
export function useLevel(terminal: Pick<Terminal, 'warn'>, flags: LevelFlags, read: OpenLevel): OpenLevel {
  const source = { ...read.source, notes: [...read.source.notes, ...idleCosts(read, flags)] };
  terminal.warn(...source.notes.map((note) => `note: ${note}`));
  return { ...changedAsAsked(read, flags, source.file), source };
}

/** The level with the shape, diagonals and links that the flags give it. It may be changed in place. */
export function changedAsAsked(read: Level, flags: LevelFlags, file: string): Level {
  const level = reshaped(read, flags, file);
  if (flags.diagonals !== undefined) {
    if (level.grid.kind === 'hex') throw new Error('--diagonals does not apply to hexes');
    level.diagonals = flags.diagonals;
  }
  for (const { from, to, cost } of flags.link ?? [])
    level.grid.addLink(cellsAt(level, '--link', [from])[0], cellsAt(level, '--link', [to])[0], { cost });
  return level;
}

/** A map of symbols takes a cost for any symbol or word, so one that does nothing would go unnoticed. */
function idleCosts({ grid, source }: Level, { cost = {} }: LevelFlags): string[] {
  if (source?.format !== 'text' && source?.format !== 'moving-ai') return [];
  return Object.keys(cost)
    .filter(
      (symbol) =>
        !/^[SG]$/.test(symbol) &&
        !grid.terrain.findAll(symbol).some((index) => grid.terrain.cells.includes(index)),
    )
    .map((symbol) => `--cost names ${show(symbol)}, but no cell has that symbol`);
}

export function wallsOf(flags: LevelFlags): Walls | undefined {
  if (flags.walls === false) return 'none';
  const selection = {
    layers: flags.wallLayer,
    property: flags.wallProperty,
    values: flags.wall,
    floor: flags.floor,
    objects: flags.wallObject,
    empty: flags.wallEmpty,
  };
  const base = Object.values(selection).some(Boolean) ? selection : undefined;
  const added: WallSelection[] = [
    { values: flags.addWall },
    { layers: flags.addWallLayer },
    ...(flags.addWallProperty ?? []).map((property) => ({ property })),
    { objects: flags.addWallObject },
    { empty: flags.addWallEmpty },
    { harmless: flags.harmless },
  ].filter((rule) => Object.values(rule).some(Boolean));
  return added.length > 0 ? [base ?? 'usual', ...added] : base;
}

/** A grid's shape is fixed once it is made, so the level is saved, changed and loaded: that loses nothing. */
function reshaped(level: Level, { wrap, hex, hexLayout }: LevelFlags, file: string): Level {
  const layout = hexLayout ?? (hex && level.grid.kind !== 'hex' ? 'pointy-odd' : undefined);
  if (wrap === undefined && layout === undefined) return level;
  const document = JSON.parse(stringifyLevel(level)) as LevelDocument;
  document.grid.wrap = wrap ?? document.grid.wrap;
  if (layout !== undefined) {
    const [orientation, offset] = layout.split('-') as ['pointy' | 'flat', 'odd' | 'even'];
    const { width, height, origin } = document.grid;
    document.grid = { kind: 'hex', width, height, origin, wrap: document.grid.wrap, orientation, offset };
    document.layout = document.diagonals = undefined;
  }
  const given = [layout && '--hex', wrap && `--wrap ${wrap}`].filter(Boolean).join(' ');
  return parseLevel(JSON.stringify(document), { file: `${file} with ${given}` });
}

/** Such as `40x12 square`. */
export function shapeText({ grid }: Level): string {
  const kind = grid.kind === 'hex' ? `${grid.orientation}-${grid.offset} hex` : grid.kind;
  const wrap = grid.wrap === 'none' ? '' : `, wraps in ${grid.wrap === 'both' ? 'x and y' : grid.wrap}`;
  return `${grid.width}x${grid.height} ${kind}${wrap}`;
}

/** One line on how a level was understood. */
export function headline(level: OpenLevel): string {
  return `${level.name || level.source.file}: ${shapeText(level)}; walls: ${level.source.wallRule}`;
}
