import { checkNoOptions, show, unexpected } from '../core/check.js';
import type { Marker } from './level.js';
import { fold, goesBy, wordsOf } from './names.js';
import { listed, printable } from './printable.js';

/** A level or a loaded world. */
export interface Marked<Place extends Marker = Marker> {
  readonly markers: readonly Place[];
}

/**
 * Every marker with this name; failing that, with this name in another letter case; failing that, of this kind. In a
 * world, `'Cellar/Door'` looks in one level only. Throws an error that lists the markers if there is none.
 */
export function markersNamed<Place extends Marker>(
  level: Marked<Place>,
  name: string,
  ...extra: []
): Place[] {
  if (!Array.isArray(level?.markers))
    throw unexpected('level', level, 'a level or a world (is an await missing?)');
  checkNoOptions('markersNamed', extra);
  const markers: readonly Place[] = level.markers;
  if (typeof name !== 'string') throw unexpected('name', name, 'a string');
  // A level's name may have slashes of its own, and so may a marker's.
  const inLevels = [...name.matchAll(/\//g)].map(({ index }) => {
    const isInside = (marker: Place): boolean =>
      'level' in marker && goesBy(String(marker.level), name.slice(0, index));
    return matching(markers.filter(isInside), name.slice(index + 1));
  });
  const found = [...matching(markers, name), ...inLevels.flat()].find((matches) => matches.length > 0);
  if (found) return found;
  const known = markerNames(markers);
  throw new RangeError(
    printable(
      `There is no marker ${show(name)}; ${known ? `expected one of ${known}` : 'the level has none'}`,
    ),
  );
}

/** The markers that a name could mean, the likeliest reading first. */
function matching<Place extends Marker>(markers: readonly Place[], name: string): Place[][] {
  return [
    markers.filter((marker) => marker.name === name),
    markers.filter((marker) => fold(marker.name) === fold(name)),
    markers.filter(({ kind }) => kind !== undefined && fold(kind) === fold(name)),
  ];
}

/** The names to offer in a message, each once. In a world, they have their level in front. */
export function markerNames(markers: readonly Marker[]): string {
  return listed([...new Set(markers.map((marker) => show(fullName(marker))))]);
}

export function fullName(marker: Pick<Marker, 'name'>): string {
  return 'level' in marker && marker.level ? `${String(marker.level)}/${marker.name}` : marker.name;
}

/** The first of {@link markersNamed}. */
export function findMarker<Place extends Marker>(level: Marked<Place>, name: string, ...extra: []): Place {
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
