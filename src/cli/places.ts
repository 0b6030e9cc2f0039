/** The places that flags name: `x,y`, or markers by name or kind. */
import { show } from '../core/check.js';
import type { Level, Marker } from '../formats/level.js';
import { markerNames, markersNamed, roleOf, type Marked } from '../formats/markers.js';
import type { Point } from '../geometry/point.js';
import { pointIn } from './values.js';

/** A point, or a marker. */
export type Place = Point & { readonly name?: string };

export const ROLES = { '--from': 'spawn', '--to': 'goal' } as const;

function choicesText({ markers }: Level): string {
  const names = markerNames(markers);
  return names ? `x,y or a marker: ${names}` : 'x,y (the level has no markers)';
}

/** Every place that a flag's value stands for. The points are not checked against the map. */
export function placesAt(level: Level, flag: string, text: string): Place[] {
  const point = pointIn(text);
  try {
    return point ? [point] : markersNamed(level, text);
  } catch (cause) {
    throw new Error(`${flag} is ${show(text)}, but expected ${choicesText(level)}`, { cause });
  }
}

/** The cells that a flag's values stand for. */
export function cellsAt(level: Level, flag: string, texts: readonly string[] = []): Place[] {
  return texts.flatMap((text) => placesAt(level, flag, text)).map((place) => checkCell(level, flag, place));
}

/** The level's own spawns, or goals. */
export function defaultEnds<End extends Marker>({ markers }: Marked<End>, flag: keyof typeof ROLES): End[] {
  return markers.filter((marker) => roleOf(marker) === ROLES[flag]);
}

/** The cells that `--from` or `--to` gives, or else the level's own. There is at least one. */
export function endsAt(level: Level, flag: keyof typeof ROLES, texts?: string | readonly string[]): Place[] {
  if (texts !== undefined) return cellsAt(level, flag, [texts].flat());
  const ends = defaultEnds(level, flag);
  if (ends.length > 0) return ends.map((marker) => checkCell(level, `the ${ROLES[flag]}`, marker));
  throw new Error(`the level has ${lackOf(flag)} ${choicesText(level)}`);
}

export function lackOf(flag: keyof typeof ROLES): string {
  return `no ${flag === '--from' ? 'S or spawn' : 'G or goal'}, so give ${flag}`;
}

function checkCell({ grid }: Level, flag: string, place: Place): Place {
  const { x, y, name } = place;
  const given = `${flag} is ${name === undefined ? '' : `${show(name)} at `}${x},${y}`;
  if (!Number.isInteger(x) || !Number.isInteger(y))
    throw new Error(`${given}, which is between cells; expected whole numbers`);
  if (grid.contains({ x, y })) return place;
  const { width, height, origin } = grid;
  const extent = `${origin.x},${origin.y} to ${origin.x + width - 1},${origin.y + height - 1}`;
  const hint = grid.contains({ x: y, y: x }) ? ' (are x and y swapped?)' : '';
  throw new Error(`${given}, but the map is ${width} wide and ${height} high, from ${extent}${hint}`);
}
