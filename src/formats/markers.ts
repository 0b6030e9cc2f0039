import { checkNoOptions, show, unexpected } from '../core/check.js';
import { checkLevel, type Level, type Marker } from './level.js';
import { fold, wordsOf } from './names.js';
import { listed, printable } from './printable.js';

/**
 * Every marker with this name; failing that, with this name in another letter case; failing that, of this
 * kind. Throws an error that lists the level's markers if there is none.
 */
export function markersNamed(level: Level, name: string, ...extra: []): Marker[] {
  checkLevel(level);
  checkNoOptions('markersNamed', extra);
  const { markers } = level;
  if (typeof name !== 'string') throw unexpected('name', name, 'a string');
  const found = [
    markers.filter((marker) => marker.name === name),
    markers.filter((marker) => fold(marker.name) === fold(name)),
    markers.filter(({ kind }) => kind !== undefined && fold(kind) === fold(name)),
  ].find((matches) => matches.length > 0);
  if (found) return found;
  const known = listed([...new Set(markers.map((marker) => show(marker.name)))]);
  throw new RangeError(
    printable(
      `There is no marker ${show(name)}; ${known ? `expected one of ${known}` : 'the level has none'}`,
    ),
  );
}

/** The first of {@link markersNamed}. */
export function findMarker(level: Level, name: string, ...extra: []): Marker {
  checkNoOptions('findMarker', extra);
  return markersNamed(level, name)[0];
}

const GOAL = /^(goals?|exits?|finish|end|targets?|destinations?)$/;
const SPAWN = /^(spawn(s|er|ers|point|points)?|starts?|player)$/;

/**
 * Whether a word of a marker's kind, or else of its name, makes it a spawn or a goal. Spawn, start and player mean a
 * spawn. Goal, exit, finish, end and target mean a goal.
 */
export function roleOf(marker: Marker, ...extra: []): 'spawn' | 'goal' | undefined {
  checkNoOptions('roleOf', extra);
  if (typeof marker?.name !== 'string') throw unexpected('marker', marker, 'a marker');
  const { name, kind = '' } = marker;
  if (kind === '' && /^[SG]$/.test(name)) return name === 'S' ? 'spawn' : 'goal';
  for (const words of [wordsOf(kind), wordsOf(name)]) {
    if (words.some((word) => GOAL.test(word))) return 'goal';
    if (words.some((word) => SPAWN.test(word))) return 'spawn';
  }
  return undefined;
}
