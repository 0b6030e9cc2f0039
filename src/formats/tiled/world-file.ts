/** Tiled's `.world` file: a list of maps with their pixels, and patterns that place maps by their file names. */
import * as v from 'valibot';
import { isRecord, show } from '../../core/check.js';
import type { Point } from '../../geometry/point.js';
import type { FilePlace } from '../error.js';
import { LIMITS } from '../limits.js';
import { fold } from '../names.js';
import { finite, listOf, shaped } from '../syntax.js';

const patternFields = v.object({
  regexp: v.string(),
  multiplierX: v.optional(finite, 1),
  multiplierY: v.optional(finite, 1),
  offsetX: v.optional(finite, 0),
  offsetY: v.optional(finite, 0),
});

const worldFields = v.object({
  maps: listOf(v.object({ fileName: v.string(), x: v.optional(finite, 0), y: v.optional(finite, 0) })),
  patterns: listOf(patternFields),
});

/** A pattern that does not end in `$` also matches a map's backup or its picture. */
const MAP_FILE = /\.(tmx|tmj|json|xml)$/i;

/** A map at a pixel of the world. */
export interface MapEntry extends Point {
  /** No other entry has it. */
  readonly name: string;
  /** From the folder of the world's file. */
  readonly fileName: string;
}

type Placement = Omit<MapEntry, 'name'>;

/** Older files, and those written by hand, have no `type`. */
export function isTiledWorld(document: unknown): boolean {
  if (!isRecord(document) || 'layers' in document) return false;
  const lists = (key: string, field: string): boolean =>
    Array.isArray(document[key]) && document[key].some((item) => isRecord(item) && field in item);
  return document.type === 'world' || lists('maps', 'fileName') || lists('patterns', 'regexp');
}

/** @param listFolder Gives the files beside the world's. It is called only if there are patterns. */
export async function mapsOfWorld(
  document: unknown,
  place: FilePlace,
  listFolder: () => Promise<readonly string[]>,
): Promise<{ maps: MapEntry[]; notes: string[] }> {
  const { maps, patterns } = shaped(worldFields, document, place);
  const paths = patterns.length > 0 ? await listFolder() : [];
  const files = new Set(
    paths.map((path) => path.replace(/^.*[\\/]/, '')).filter((name) => MAP_FILE.test(name)),
  );
  const placed = new Set(maps.map(({ fileName }) => plainPath(fileName)));
  const all: Placement[] = [...maps];
  const notes: string[] = [];
  for (const [index, pattern] of patterns.entries()) {
    const matches = matchesOf(pattern, [...files], place.at(`pattern ${index + 1}`));
    if (matches.length === 0) notes.push(`no file matches the pattern ${show(pattern.regexp)}`);
    for (const match of matches.filter(({ fileName }) => !placed.has(fileName))) {
      placed.add(match.fileName);
      all.push(match);
    }
  }
  if (all.length === 0) throw place.error(['the world has no maps', ...notes.slice(0, 1)].join(': '));
  if (all.length > LIMITS.files) throw place.tooLarge(`the world has over the limit of ${LIMITS.files} maps`);
  return { maps: named(all), notes };
}

/** Row by row, so that the order of a folder's files does not matter. */
function matchesOf(
  { regexp, multiplierX, multiplierY, offsetX, offsetY }: v.InferOutput<typeof patternFields>,
  files: readonly string[],
  place: FilePlace,
): Placement[] {
  const pattern = place.blame(() => new RegExp(regexp));
  if (multiplierX === 0 || multiplierY === 0)
    throw place.error('a multiplier is 0, which puts maps on top of each other');
  return files
    .toSorted()
    .flatMap((fileName) => {
      const numbers = pattern.exec(fileName)?.slice(1).map(Number);
      if (!numbers) return [];
      if (numbers.length !== 2 || !numbers.every(Number.isInteger))
        throw place.error(
          `${show(regexp)} must capture two whole numbers, x and y, but does not in ${show(fileName)}`,
        );
      return { fileName, x: numbers[0] * multiplierX + offsetX, y: numbers[1] * multiplierY + offsetY };
    })
    .sort((a, b) => a.y - b.y || a.x - b.x);
}

function plainPath(fileName: string): string {
  return fileName.replaceAll('\\', '/').replace(/^(\.\/)+/, '');
}

/** A map is named after its file. Files of one name keep their folders, and a file placed again gets a number. */
function named(maps: readonly Placement[]): MapEntry[] {
  const paths = maps.map(({ fileName }) => plainPath(fileName).replace(/\.\w+$/, ''));
  const stems = paths.map((path) => path.replace(/^.*\//, ''));
  const onePath = new Map(stems.map((stem, index) => [fold(stem), paths[index]]));
  const shared = new Set(stems.map(fold).filter((stem, index) => onePath.get(stem) !== paths[index]));
  const taken = new Set<string>();
  return maps.map((map, index) => {
    const base = shared.has(fold(stems[index])) ? paths[index] : stems[index];
    let name = base;
    for (let copy = 2; taken.has(fold(name)); copy++) name = `${base} ${copy}`;
    taken.add(fold(name));
    return { ...map, name };
  });
}
