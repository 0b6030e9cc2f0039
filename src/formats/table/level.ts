import { show } from '../../core/check.js';
import { Grid } from '../../grid/grid.js';
import { LevelDraft, nameOfFile } from '../draft.js';
import type { FilePlace, WallChoice } from '../error.js';
import { ImportState } from '../import-state.js';
import type { Level } from '../level.js';
import { meansCollision, meansFloor, withoutStorey, wordsOf } from '../names.js';
import type { CellContent, ImportOptions } from '../options.js';
import { counted, listed } from '../printable.js';
import { tally, unknownWalls } from '../selection.js';
import { TILE_ID_MASK } from '../tiled/map.js';
import { MARKER, WALL, type Table } from './table.js';

type Value = number | string;

const FLOOR = /^(\.|0|floor|)$/i;

/** A way in which people fill a table: what it is called, and each value's cost or undefined for plain floor. */
interface Convention {
  readonly rule: string;
  costOf(value: Value): number | undefined;
}

/** @param key The field that holds a JSON matrix. Like the file's name, it may tell what the values mean. */
export function tableLevel(
  table: Table,
  format: 'csv' | 'matrix',
  place: FilePlace,
  options: ImportOptions,
  key = '',
): Level {
  const grid = new Grid(table.width, table.height);
  const draft = new LevelDraft(grid, place, new ImportState(options));
  const contents = table.values.map((text): CellContent => ({
    layer: '',
    value: valueOf(text),
    name: '',
    properties: {},
  }));
  const given = contents.map((content) => draft.givenCost(content));
  const choices = (): WallChoice[] => valueChoices(table, contents);
  const { walls } = draft;
  walls.checkValuesOnly(place, choices);

  const isMarker = contents.map(({ value }) => MARKER.test(String(value)));
  const values = contents.filter((_, index) => !isMarker[index]).map(({ value }) => value);
  const unsettled = contents
    .filter((content, index) => !isMarker[index] && given[index] === undefined && !walls.selectsCell(content))
    .map(({ value }) => value);
  const hasFlips = contents.some(({ value }, index) => String(value) !== table.values[index]);
  const file = withoutStorey(nameOfFile(place.file));
  const name = [withoutStorey(key), file].find((name) => meansCollision(name) || meansFloor(name)) ?? file;
  const isTiles = hasFlips || values.includes(-1);
  const convention = isTiles
    ? tileConvention(values, name)
    : (binaryConvention(unsettled, values, name, options) ?? symbolConvention(unsettled, values));
  if (walls.usual && unsettled.length > 0 && !convention) {
    draft.settleCosts();
    throw unknownWalls(place, doubtAbout(table, values, unsettled), choices());
  }
  if (walls.usual && (unsettled.length > 0 || !walls.choosesAny))
    draft.rules.add((unsettled.length > 0 && convention?.rule) || 'the costs option');
  for (const note of table.notes) draft.notes.add(note);

  const brushes = contents.map((content, index) => {
    if (isMarker[index]) return draft.brush(given[index]);
    const word = String(content.value);
    const name = /\p{L}{2}/u.test(word) && !FLOOR.test(word) && !WALL.test(word) ? word : '';
    if (walls.selectsCell(content)) return draft.brush(Infinity, name);
    const usual = convention?.costOf(content.value);
    const cost = given[index] ?? (!walls.usual && usual === Infinity ? undefined : usual);
    return draft.brush(cost === 1 ? undefined : cost, name);
  });
  table.cells.forEach((index, cell) => {
    draft.paintTested(cell, brushes[index], contents[index]);
    if (!isMarker[index]) return;
    const name = table.values[index].toUpperCase();
    draft.level.markers.push({ name, kind: name === 'S' ? 'spawn' : 'goal', ...grid.lattice.pointOf(cell) });
  });
  draft.checkWalls(choices);
  return draft.finish(format);
}

/** Tiled's export keeps a flipped tile's flags in the top bits, which makes most of them negative. */
function valueOf(text: string): Value {
  const value = Number(text);
  if (String(value) !== text || !Number.isFinite(value)) return text;
  const hasFlags =
    Number.isInteger(value) && Math.abs(value) > 2 ** 27 && value >= -(2 ** 31) && value < 2 ** 32;
  return hasFlags ? value & TILE_ID_MASK : value;
}

/** Tiled's export, in which -1 is empty and 0 is a tile. */
function tileConvention(all: Value[], name: string): Convention | undefined {
  if (!all.includes(-1) || !meansCollision(name)) return undefined;
  return {
    rule: 'any tile (not -1) in a file named as a collision layer',
    costOf: (value) => (value === -1 ? undefined : Infinity),
  };
}

/**
 * The usual matrix, as `Grid.fromMatrix` reads it. It does not hold under a name such as `walkable`, where 1
 * may be the floor, or such as `town_Ground`, where both may be tiles.
 *
 * @param unsettled The values that the options leave open, out of `all`.
 */
function binaryConvention(
  unsettled: Value[],
  all: Value[],
  name: string,
  { costs = {} }: ImportOptions,
): Convention | undefined {
  if (!all.includes(0) || !all.includes(1) || unsettled.some((value) => value !== 0 && value !== 1))
    return undefined;
  if (costs[0] === Infinity || 1 in costs) return { rule: 'the costs option', costOf: () => undefined };
  const isArt = wordsOf(name).some((word) => /^(ground|background|decor|decorations?)$/.test(word));
  if (!meansCollision(name) && (meansFloor(name) || isArt)) return undefined;
  return { rule: '1 is a wall and 0 is floor', costOf: (value) => (value === 1 ? Infinity : undefined) };
}

/** The symbols of a text map, a cell each. */
function symbolConvention(unsettled: Value[], all: Value[]): Convention | undefined {
  const isWall = (value: Value): boolean => WALL.test(String(value));
  const hasDigitCosts = !all.includes(0);
  const isDigit = (value: Value): boolean => hasDigitCosts && /^[1-9]$/.test(String(value));
  const isFloor = (value: Value): boolean => FLOOR.test(String(value));
  const walls = all.filter(isWall);
  if (walls.length === 0 && !all.includes('.')) return undefined;
  if (!unsettled.every((value) => isWall(value) || isFloor(value) || isDigit(value))) return undefined;
  return {
    rule: `value ${listed((walls.length > 0 ? walls : ['#']).map(show))}`,
    costOf: (value) => (isWall(value) ? Infinity : isDigit(value) ? Number(value) : undefined),
  };
}

/** Among numbers, a cell that is none is the likelier cause, so it is named with its place. */
function doubtAbout(table: Table, all: Value[], unsettled: Value[]): string {
  const words = unsettled.filter((value) => typeof value === 'string');
  const stray = words.find((word) => !WALL.test(word) && !FLOOR.test(word)) ?? words.at(0);
  if (stray !== undefined && all.some((value) => typeof value === 'number')) {
    const cell = table.cells.indexOf(table.values.indexOf(stray));
    const place = `(${cell % table.width}, ${Math.floor(cell / table.width)})`;
    return `cell ${place} is ${stray === '' ? 'empty' : show(stray)} among numbers; correct it, or say which values are walls`;
  }
  return `${all.includes(0) ? '0 could be floor or a tile, and ' : ''}nothing says which values are walls`;
}

function valueChoices({ cells }: Table, contents: readonly CellContent[]): WallChoice[] {
  const counts = new Map<Value, number>();
  for (const [index, count] of tally(cells))
    counts.set(contents[index].value, count + (counts.get(contents[index].value) ?? 0));
  const floors = counts.size > 2 ? [-1, 0, ''].filter((value) => counts.has(value)) : [];
  // The option replaces the conventions, so a choice that left these out would open the walls.
  const usual = [...counts.keys()].filter((value) => WALL.test(String(value)));
  return [
    ...floors.map((value) => ({ label: `everything but ${show(value)}`, walls: { floor: [value] } })),
    ...[...counts].map(([value, count]) => ({
      label: `value ${show(value)} (${counted(count, 'cell')})`,
      walls: { values: [...new Set([...usual, value])] },
    })),
  ];
}
