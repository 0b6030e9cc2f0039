/** The places of a world that flags name: `x,y,z`, `x,y`, markers, and either of the last two after `LEVEL/`. */
import { show } from '../../core/check.js';
import { markerNames, markersNamed } from '../../formats/markers.js';
import { goesBy } from '../../formats/names.js';
import { listed } from '../../formats/printable.js';
import type { LoadedWorld, PlacedLevel } from '../../formats/world/loaded.js';
import { isInArea, type WorldPoint } from '../../world/map/point.js';
import { defaultEnds, lackOf, ROLES } from '../places.js';
import { numbersIn, pointIn } from '../values.js';
import { placeText } from '../wording.js';

export interface OpenWorld extends LoadedWorld {
  /** What to add to a place that is given as `x,y`. */
  readonly home: WorldPoint;
}

/** A cell, or a marker. */
export type WorldPlace = WorldPoint & { readonly name?: string };

/** Of the levels that have a cell, the last. */
export function levelAt({ levels }: LoadedWorld, cell: WorldPoint): PlacedLevel | undefined {
  return levels.findLast((level) => isInArea(level, cell));
}

function choicesText({ markers }: LoadedWorld): string {
  return `x,y,z, LEVEL/x,y or a marker${markers.length > 0 ? `: ${markerNames(markers)}` : ' (the world has none)'}`;
}

function placesAt(open: OpenWorld, flag: string, text: string): WorldPlace[] {
  const numbers = numbersIn(text);
  if (numbers?.length === 3) return [{ x: numbers[0], y: numbers[1], z: numbers[2] }];
  const slash = text.lastIndexOf('/');
  const cell = pointIn(text.slice(slash + 1));
  if (cell) {
    const name = text.slice(0, slash);
    const offset = slash < 0 ? open.home : open.levels.find((level) => goesBy(level.name, name))?.offset;
    if (offset) return [{ x: cell.x + offset.x, y: cell.y + offset.y, z: offset.z }];
    throw new Error(`${flag} is ${show(text)}, but the levels are ${listed(open.source.levels.map(show))}`);
  }
  try {
    return markersNamed(open, text);
  } catch (cause) {
    throw new Error(`${flag} is ${show(text)}, but expected ${choicesText(open)}`, { cause });
  }
}

export function worldCellsAt(open: OpenWorld, flag: string, texts: readonly string[] = []): WorldPlace[] {
  return texts.flatMap((text) => placesAt(open, flag, text)).map((place) => checkCell(open, flag, place));
}

/** The cells that `--from` or `--to` gives, or else the world's own. There is at least one. */
export function worldEndsAt(
  open: OpenWorld,
  flag: keyof typeof ROLES,
  texts?: string | readonly string[],
): WorldPlace[] {
  if (texts !== undefined) return worldCellsAt(open, flag, [texts].flat());
  const ends = defaultEnds(open, flag);
  if (ends.length > 0) return ends.map((marker) => checkCell(open, `the ${ROLES[flag]}`, marker));
  throw new Error(`the world has ${lackOf(flag)} ${choicesText(open)}`);
}

function checkCell(open: OpenWorld, flag: string, place: WorldPlace): WorldPlace {
  const given = `${flag} is ${placeText(place)}`;
  if (![place.x, place.y, place.z].every(Number.isInteger))
    throw new Error(`${given}, which is between cells; expected whole numbers`);
  if (levelAt(open, place)) return place;
  throw new Error(`${given}, which is in no level; pathwright info --world shows where they lie`);
}
