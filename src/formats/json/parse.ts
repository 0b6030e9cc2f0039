import { PixelLayout } from '../../cells/geometry/pixel-layout.js';
import { checkSpelling } from '../../cells/map/terrain.js';
import { isRecord, show } from '../../core/check.js';
import { Grid } from '../../grid/grid.js';
import { HexGrid } from '../../hex/hex-grid.js';
import type { FilePlace } from '../error.js';
import { createLevel, styleForCost, type Level } from '../level.js';
import { checkCellCount } from '../limits.js';
import { fold } from '../names.js';
import type { FileContent, FileOptions, ImportOptions } from '../options.js';
import { openSource } from '../source.js';
import { isSymbol } from '../symbols.js';
import { jsonOf, shaped } from '../syntax.js';
import { FORMAT, levelSchema, VERSION, type LevelDocument } from './schema.js';

/**
 * Reads a level in Pathwright's own format. It refers to no other file, so there is nothing to wait for.
 *
 * It also checks what the JSON Schema cannot. Each row must have the right length and known symbols. Links and rules
 * must lie on the grid, and edges must name waypoints.
 */
export function parseLevel(content: FileContent, options: Pick<FileOptions, 'file'> = {}): Level {
  const source = openSource(content, options);
  return levelOfDocument(jsonOf(source), source.place, {});
}

export function isLevelDocument(document: unknown): document is { format: string; version?: unknown } {
  return isRecord(document) && document.format === FORMAT;
}

/** @internal */
export function checkDocument(value: unknown, place: FilePlace): LevelDocument {
  if (isLevelDocument(value) && typeof value.version === 'number' && value.version > VERSION) {
    const problem = `the level is version ${value.version} of ${FORMAT}, but this Pathwright reads up to version ${VERSION}; upgrade it`;
    throw place.error(problem, { code: 'newer-version' });
  }
  const document = shaped(levelSchema, value, place);
  const ids = new Set<string>();
  document.waypoints?.forEach(({ id }, index) => {
    if (ids.has(id))
      throw place.error(`waypoints[${index}].id is ${show(id)}, which an earlier waypoint has`);
    ids.add(id);
  });
  document.edges?.forEach((edge, index) => {
    const end = (['from', 'to'] as const).find((end) => !ids.has(edge[end]));
    if (end)
      throw place.error(`edges[${index}].${end} is ${show(edge[end])}, but expected the id of a waypoint`);
  });
  return document;
}

export function levelOfDocument(value: unknown, place: FilePlace, options: ImportOptions): Level {
  if (options.walls !== undefined && options.walls !== 'usual')
    throw place.error('a Pathwright level states its own walls; use the costs option to change them');
  const document = checkDocument(value, place);
  const { name, layout, diagonals, markers, obstacles, waypoints: nodes = [], edges = [] } = document;
  const grid = gridOf(document, place);
  const notes = applyCosts(document, grid, options);
  addPassages(document, grid, place);
  const terrains = new Map(
    document.terrains.flatMap(({ symbol, key = symbol, name, color, cost }) => {
      const style = styleForCost(costOf(cost));
      return name === undefined && color === undefined
        ? []
        : [[String(key), { name: name ?? style.name, color: color ?? style.color }] as const];
    }),
  );
  return createLevel(grid, {
    name,
    diagonals,
    terrains,
    markers,
    obstacles,
    layout: layout && place.at('layout').blame(() => new PixelLayout(grid, layout)),
    routes: document.routes?.map(({ name, points, closed = false }) => ({ name, points, closed })),
    waypoints: { nodes, edges },
    source: {
      format: 'pathwright',
      file: place.file,
      wallRule: 'terrains whose cost is "blocked"',
      notes,
      levels: [],
    },
  });
}

function costOf(cost: number | 'blocked'): number {
  return cost === 'blocked' ? Infinity : cost;
}

function blankGrid({ grid, terrains }: LevelDocument): Grid | HexGrid {
  const { width, height, origin, wrap } = grid;
  const costs = Object.fromEntries(terrains.map(({ symbol, key = symbol, cost }) => [key, costOf(cost)]));
  const options = {
    origin,
    wrap,
    costs,
    fill: terrains.some(({ key }) => typeof key === 'number') ? 0 : '.',
  };
  if (grid.kind === 'hex')
    return new HexGrid(width, height, { ...options, orientation: grid.orientation, offset: grid.offset });
  return new Grid(width, height, {
    ...options,
    cellSize: grid.cellSize,
    stagger: grid.kind === 'staggered' ? grid.stagger : undefined,
  });
}

function gridOf(document: LevelDocument, place: FilePlace): Grid | HexGrid {
  const { rows, terrains } = document;
  const { width, height } = document.grid;
  checkCellCount(width, height, place);
  if (rows.length !== height)
    throw place.error(`there are ${rows.length} rows, but grid.height is ${height}`);
  const grid = place.at('grid').blame(() => blankGrid(document));
  const indices = new Map<string, number>();
  const keys = new Set<string>();
  terrains.forEach(({ symbol, key = symbol }, index) => {
    const terrain = place.at(`terrains[${index}]`);
    if (!isSymbol(symbol)) throw terrain.error(`symbol is ${show(symbol)}, but expected one character`);
    if (indices.has(symbol) || keys.has(String(key)))
      throw terrain.error(`an earlier terrain is also ${show(indices.has(symbol) ? symbol : key)}`);
    indices.set(symbol, grid.terrain.indexOf(key, 'key'));
    keys.add(String(key));
  });
  const { cells } = grid.terrain;
  rows.forEach((row, y) => {
    let x = 0;
    for (const symbol of row) {
      const index = indices.get(symbol);
      if (index === undefined)
        throw place.at(`rows[${y}], column ${x + 1}`).error(`${show(symbol)} is not the symbol of a terrain`);
      cells[y * width + x++] = index;
    }
    if (x !== width) throw place.at(`rows[${y}]`).error(`there are ${x} cells, but grid.width is ${width}`);
  });
  return grid;
}

/** Gives a note for each entry of the `costs` option that fits no terrain's key, symbol or name. */
function applyCosts(
  { terrains }: LevelDocument,
  grid: Grid | HexGrid,
  { costs = {} }: ImportOptions,
): string[] {
  return Object.entries(costs).flatMap(([wanted, cost]) => {
    const exact = terrains.filter(({ symbol, key = symbol }) => String(key) === wanted || symbol === wanted);
    const matches =
      exact.length > 0
        ? exact
        : terrains.filter(({ name }) => name !== undefined && fold(name) === fold(wanted));
    for (const { symbol, key = symbol } of matches) grid.setCost(key, cost);
    if (matches.length > 0) return [];
    const known = terrains.flatMap(({ symbol, key = symbol, name = [] }) => [name, String(key)].flat());
    checkSpelling(wanted, known, Object.keys(costs));
    return [`costs names ${show(wanted)}, which is not a terrain`];
  });
}

function addPassages(document: LevelDocument, grid: Grid | HexGrid, place: FilePlace): void {
  const each = <Item>(field: string, items: Item[] | undefined, add: (item: Item) => unknown): void =>
    items?.forEach((item, index) => place.at(`${field}[${index}]`).blame(() => add(item)));
  each('links', document.links, ({ from, to, ...options }) => grid.addLink(from, to, options));
  each('oneWayCells', document.oneWayCells, ({ at, headings }) => grid.setOneWay(at, headings));
  each('wallsBetween', document.wallsBetween, ([a, b]) => grid.setWallBetween(a, b));
  each('sideCosts', document.sideCosts, ({ at, side, cost }) => grid.setSideCost(at, side, costOf(cost)));
}
