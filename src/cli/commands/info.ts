import { regions, type Regions } from '../../fields/regions.js';
import { styleOf, type Level } from '../../formats/level.js';
import { roleOf } from '../../formats/markers.js';
import { counted, listed } from '../../formats/printable.js';
import type { Point } from '../../geometry/point.js';
import { isSavedMesh, readInput } from '../files.js';
import type { LevelFlags, MoverFlags, OutputFlags, WorldFlags } from '../flags.js';
import { shapeText, type OpenLevel } from '../level.js';
import { finderOf } from '../search/grid.js';
import type { Status } from '../status.js';
import { printFacts, printRows } from '../tables.js';
import type { Span, Terminal } from '../terminal.js';
import { pointText, rounded } from '../wording.js';
import { openLevelOrWorld } from '../world/open.js';

interface TerrainUse {
  readonly key: string;
  readonly name: string;
  readonly cost: number;
  readonly cells: number;
}

export default async function info(
  terminal: Terminal,
  flags: LevelFlags & WorldFlags & MoverFlags & OutputFlags,
  file?: string,
): Promise<Status> {
  const input = await readInput(terminal, file);
  if (isSavedMesh(input)) return (await import('../mesh/saved-mesh.js')).describeMesh(terminal, flags, input);
  const level = await openLevelOrWorld(terminal, flags, file, input, false);
  if ('world' in level) return (await import('../world/info.js')).describeWorld(terminal, flags, level);
  const parts = regions(finderOf(level, flags));
  if (flags.json) terminal.printJson(factsOf(level, parts));
  else printInfo(terminal, level, parts);
  return 0;
}

/** The terrains that some cell has, the cheapest first. */
function terrainsOf(level: Level): TerrainUse[] {
  const { cells, names, costs } = level.grid.terrain;
  const tally = new Uint32Array(names.length);
  for (const index of cells) tally[index]++;
  return names
    .map((key, index) => ({ key, name: styleOf(level, key).name, cost: costs[index], cells: tally[index] }))
    .filter(({ cells }) => cells > 0)
    .sort((a, b) => a.cost - b.cost || 0);
}

function blockedIn(terrains: readonly TerrainUse[]): number {
  return terrains.reduce((sum, { cost, cells }) => (cost === Infinity ? sum + cells : sum), 0);
}

/** How many the level has of each of its other parts, by key in the JSON and with its noun. */
function extrasOf(level: Level): [key: string, noun: string, count: number][] {
  const { grid, routes, waypoints, obstacles } = level;
  return [
    ['links', 'link', grid.links.length],
    ['oneWayCells', 'one-way cell', grid.oneWayCells.length],
    ['wallsBetween', 'thin wall', grid.wallsBetween.length],
    ['sideCosts', 'side cost', grid.sideCosts.length],
    ['routes', 'route', routes.length],
    ['waypoints', 'waypoint', waypoints.nodes.length],
    ['edges', 'edge', waypoints.edges.length],
    ['obstacles', 'obstacle', obstacles.length],
  ];
}

function regionOf({ grid }: Level, parts: Regions<Point>, cell: Point): number | undefined {
  return grid.contains(cell) ? parts.regionAt(cell) : undefined;
}

function factsOf(level: OpenLevel, parts: Regions<Point>): object {
  const { name, grid, diagonals = 'never', source } = level;
  const { kind, width, height, origin, wrap } = grid;
  const terrains = terrainsOf(level);
  return {
    name,
    format: source.format,
    kind,
    width,
    height,
    origin,
    wrap,
    diagonals: kind === 'hex' ? null : diagonals,
    blocked: blockedIn(terrains),
    wallRule: source.wallRule,
    terrains,
    markers: level.markers.map((marker) => ({
      ...marker,
      role: roleOf(marker) ?? null,
      region: regionOf(level, parts, marker) ?? null,
    })),
    regions: parts.sizes,
    ...Object.fromEntries(extrasOf(level).map(([key, , count]) => [key, count])),
    levels: source.levels,
    notes: source.notes,
  };
}

function printInfo(terminal: Terminal, level: OpenLevel, parts: Regions<Point>): void {
  const { red } = terminal.colors;
  const { name, grid, diagonals = 'never', source, markers } = level;
  const terrains = terrainsOf(level);
  const origin = grid.origin.x || grid.origin.y ? `, from ${pointText(grid.origin)}` : '';
  const facts = {
    Level: `${name || source.file} (${source.format})`,
    Size: `${shapeText(level)}${origin}; ${blockedIn(terrains)} of ${grid.width * grid.height} cells blocked`,
    Walls: source.wallRule,
    Diagonals: grid.kind === 'hex' ? '' : diagonals,
    Regions: parts.count > 0 ? `${parts.count}, of ${listed(parts.sizes.map(String), 8)} cells` : 'none',
    Also: extrasOf(level)
      .flatMap(([, noun, count]) => (count > 0 ? counted(count, noun) : []))
      .join(', '),
    Levels:
      source.levels.length > 1 ? `${listed(source.levels)} (choose with --level, or join with --world)` : '',
    Markers: markers.length > 0 ? '' : 'none',
  };
  printFacts(terminal, facts);
  printRows(
    terminal,
    ['Terrain', 'Name', 'Cost', 'Cells'],
    terrains.map(({ key, name, cost, cells }) => [
      key,
      name,
      cost < Infinity ? rounded(cost) : 'blocked',
      `${cells}`,
    ]),
  );
  printRows(
    terminal,
    ['Marker', 'Kind', 'At', 'Region'],
    markers.map((marker) => {
      const region = regionOf(level, parts, marker);
      const where: Span = grid.contains(marker) ? ['blocked', red] : ['outside', red];
      return [marker.name, marker.kind ?? '', pointText(marker), region === undefined ? where : `${region}`];
    }),
  );
}
