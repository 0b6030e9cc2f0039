/** Reads a world as the flags ask, and decides whether a file is to be taken as one. */
import { LevelError } from '../../formats/error.js';
import type { Level } from '../../formats/level.js';
import { markersNamed } from '../../formats/markers.js';
import { counted } from '../../formats/printable.js';
import type { LoadedWorld } from '../../formats/world/loaded.js';
import { readWorld } from '../../formats/world/read.js';
import { filesBeside } from '../../node/load.js';
import type { Input } from '../files.js';
import type { LevelFlags, SearchFlags, WorldFlags } from '../flags.js';
import { readAsAsked, readLevelAsAsked, useLevel, type OpenLevel } from '../level.js';
import { defaultEnds } from '../places.js';
import type { Terminal } from '../terminal.js';
import { pointIn } from '../values.js';
import { flagName } from '../wording.js';
import { worldCellsAt, type OpenWorld } from './places.js';

type Flags = LevelFlags & WorldFlags & SearchFlags;

/** What only a lone level can honour. */
const LEVEL_ONLY = ['wrap', 'hex', 'hexLayout', 'graph', 'mesh', 'smooth', 'radius', 'corners'];

/**
 * A file with several levels stands for its first, unless the flags or the file's own transitions reach beyond it.
 * @param needsEnds Whether the subcommand looks for a spawn and a goal where no flag gives them.
 */
export async function openLevelOrWorld(
  terminal: Terminal,
  flags: Flags,
  path: string | undefined,
  input: Input,
  needsEnds: boolean,
): Promise<OpenLevel | OpenWorld> {
  const read = (): Promise<LoadedWorld> =>
    readAsAsked(flags, path, input, (content, options) =>
      readWorld(content, {
        ...options,
        transitions: flags.transition,
        files: () => filesBeside(input.file === path ? path : '.'),
      }),
    );
  const level =
    flags.world || flags.transition
      ? undefined
      : await readLevelAsAsked(flags, path, input).catch(unlessWorld);
  if (level === undefined) return useWorld(terminal, flags, await read(), false);
  const { format, levels } = level.source;
  if (levels.length > 1 && flags.level === undefined && levelOnlyFlag(flags) === undefined) {
    const isBeyond = reachesBeyond(level, flags, needsEnds);
    const loaded = isBeyond || format === 'tiled' ? await read() : undefined;
    if (loaded && (isBeyond || usesUpperFloors(loaded))) return useWorld(terminal, flags, loaded, true);
  }
  return useLevel(terminal, flags, level);
}

function unlessWorld(error: unknown): undefined {
  if (error instanceof LevelError && error.code === 'is-world') return undefined;
  throw error;
}

function levelOnlyFlag(flags: Flags): string | undefined {
  return LEVEL_ONLY.find((key) => key in flags);
}

function reachesBeyond(level: Level, flags: Flags, needsEnds: boolean): boolean {
  const { from, to, block, ally, link = [] } = flags;
  const lacks = (flag: '--from' | '--to'): boolean => needsEnds && defaultEnds(level, flag).length === 0;
  if ((from === undefined && lacks('--from')) || (to === undefined && lacks('--to'))) return true;
  const texts = [from, to, block, ally, link.flatMap((ends) => [ends.from, ends.to])].flatMap(
    (text) => text ?? [],
  );
  try {
    for (const text of texts) if (!pointIn(text)) markersNamed(level, text);
    return false;
  } catch {
    return true;
  }
}

function usesUpperFloors({ world, markers, levels }: LoadedWorld): boolean {
  return world.links.length > 0 || markers.some(({ z }) => z !== levels[0].z);
}

/** @param isByDefault Whether `x,y` is to mean what it does without the world: a cell of the first level. */
function useWorld(terminal: Terminal, flags: Flags, loaded: LoadedWorld, isByDefault: boolean): OpenWorld {
  const stray = levelOnlyFlag(flags);
  if (stray) throw new Error(`${flagName(stray)} does not apply to a world`);
  terminal.warn(...loaded.source.notes.map((note) => `note: ${note}`));
  const home = isByDefault ? loaded.levels[0].offset : { x: 0, y: 0, z: loaded.levels[0].z };
  const open = { ...loaded, diagonals: flags.diagonals ?? loaded.diagonals, home };
  for (const { from, to, cost } of flags.link ?? []) {
    const [a, b] = [from, to].map((text) => worldCellsAt(open, '--link', [text])[0]);
    open.world.addLink(a, b, { cost });
  }
  return open;
}

/** Such as `3 levels on 2 floors`. */
export function extentText({ levels, world }: LoadedWorld): string {
  return `${counted(levels.length, 'level')} on ${counted(world.bounds.length, 'floor')}`;
}
