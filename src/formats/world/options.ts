import { checkInteger, checkOptions, checkPoint, unexpected } from '../../core/check.js';
import type { Point } from '../../geometry/point.js';
import { checkReadOptions, IMPORT_OPTIONS, type FileOptions, type ImportOptions } from '../options.js';

/**
 * The arguments of grid-engine's `setTransition`: whoever steps to `position` from the floor `fromLayer` lands on the
 * floor `toLayer`. It is entered by its four sides, never diagonally.
 */
export interface Transition {
  /** A cell of the world. In a world of one map, that is the map's own cell. */
  readonly position: Point;
  readonly fromLayer: string;
  readonly toLayer: string;
}

/** How to turn a file into a world. `walls`, `costs` and `movement` apply to every level. */
export interface WorldImportOptions extends Omit<ImportOptions, 'level'> {
  /** Reads only these: levels or worlds of an LDtk project, maps of a Tiled world, or floors of a map. */
  readonly level?: string | readonly string[];
  /** The transitions that the game sets in its code. They replace any that the map has for the same cell and floor. */
  readonly transitions?: readonly Transition[];
  /**
   * For a Tiled world with patterns: the names of the files in its folder, or a function that lists the folder of the
   * file that it is given. `loadWorld` lists the folder itself.
   */
  readonly files?: readonly string[] | ((file: string) => readonly string[] | Promise<readonly string[]>);
}

/** The options of `readWorld`. */
export interface ReadWorldOptions extends FileOptions, WorldImportOptions {}

export const WORLD_OPTIONS = [...IMPORT_OPTIONS, 'transitions', 'files'];

export function checkWorldOptions(options: ReadWorldOptions, known: readonly string[]): void {
  checkOptions('options', options, known);
  checkReadOptions({ ...options, level: undefined }, known);
  const { level, files, transitions = [] } = options;
  if (level !== undefined && !(isNames([level].flat()) && [level].flat().length > 0))
    throw unexpected('level', level, 'a name, or a list of names');
  if (files !== undefined && typeof files !== 'function') checkFiles(files);
  if (!Array.isArray(transitions)) throw unexpected('transitions', transitions, 'an array');
  transitions.forEach((transition: Transition, index) => {
    const name = `transitions[${index}]`;
    checkOptions(name, transition, ['position', 'fromLayer', 'toLayer']);
    checkPoint(`${name}.position`, transition.position);
    for (const axis of ['x', 'y'] as const)
      checkInteger(`${name}.position.${axis}`, transition.position[axis]);
    for (const key of ['fromLayer', 'toLayer'] as const)
      if (typeof transition[key] !== 'string')
        throw unexpected(`${name}.${key}`, transition[key], "a floor's name");
  });
}

export function checkFiles(files: unknown): readonly string[] {
  if (isNames(files)) return files;
  throw unexpected('files', files, 'an array of file names');
}

function isNames(list: unknown): list is string[] {
  return Array.isArray(list) && list.every((name) => typeof name === 'string');
}
