import type { Point } from 'pathwright';
import { stringifyLevel } from 'pathwright/formats';
import { endpointsOf, levelOf, type Endpoints, type LevelData } from '../level/level-data.js';
import { isSquare, moverOptions, sightOptions } from '../search/mover.js';
import { centreOf, waypointEnds } from '../search/waypoints-and-mesh.js';
import type { Settings } from '../search/settings.js';

/** Data as source code. Every string is quoted, so no name can become code. */
function code(value: unknown): string {
  if (Array.isArray(value)) return `[${value.map(code).join(', ')}]`;
  if (typeof value === 'string') return JSON.stringify(value);
  if (typeof value !== 'object' || value === null) return String(value);
  const fields = Object.entries(value)
    .filter(([, field]) => field !== undefined)
    .map(([key, field]) => `${/^[a-z]+$/i.test(key) ? key : code(key)}: ${code(field)}`);
  return fields.length > 0 ? `{ ${fields.join(', ')} }` : '{}';
}

/** Options at the end that are empty are left out. */
function argumentsOf(values: unknown[]): string[] {
  const written = values.map(code);
  return written.at(-1) === '{}' ? written.slice(0, -1) : written;
}

function call(callee: string, ...values: unknown[]): string {
  return `${callee}(${argumentsOf(values).join(', ')})`;
}

function plain({ x, y }: Point): Point {
  return { x, y };
}

/** One goal is written without a list round it. */
function goalOf<Place>(goals: readonly Place[]): Place | readonly Place[] {
  return goals.length === 1 ? goals[0] : goals;
}

interface SavedCells {
  readonly rows: string[];
  readonly terrains: { symbol: string; cost: number | 'blocked' }[];
}

function gridLines(levelData: LevelData): string[] {
  const { shape, parts } = levelData;
  const { rows, terrains } = JSON.parse(stringifyLevel(levelOf(levelData))) as SavedCells;
  const costs = Object.fromEntries(
    terrains.map(({ symbol, cost }) => [symbol, cost === 'blocked' ? Infinity : cost]),
  );
  const usual = [code({ x: 0, y: 0 }), code('none'), code({ width: 1, height: 1 })];
  const options = Object.fromEntries(
    Object.entries(shape.options).filter(([, value]) => !usual.includes(code(value))),
  );
  return [
    `const rows = [\n${rows.map((row) => `  ${code(row)},\n`).join('')}];`,
    `const grid = ${shape.kind === 'hex' ? 'HexGrid' : 'Grid'}.fromMatrix(rows.map((row) => [...row]), ${code({ costs, ...options })});`,
    ...parts.links.map(({ from, to, ...link }) => `${call('grid.addLink', from, to, link)};`),
    ...parts.oneWayCells.map(({ at, headings }) => `${call('grid.setOneWay', at, headings)};`),
    ...parts.wallsBetween.map((wall) => `${call('grid.setWallBetween', ...wall)};`),
    ...parts.sideCosts.map(({ at, side, cost }) => `${call('grid.setSideCost', at, side, cost)};`),
  ];
}

const PRINT = 'console.log(result.status, result.cost, result.path);';

/** The function that gives the overlay on screen, and the lines that use it. */
function overlayCode(
  levelData: LevelData,
  settings: Settings,
  { from, goals }: Endpoints,
): [name: string, ...lines: string[]] | [] {
  const made = (
    variable: string,
    name: string,
    shown: string,
    ...values: unknown[]
  ): [string, ...string[]] => [
    name,
    '',
    `const ${variable} = ${name}(${['finder', ...argumentsOf(values)].join(', ')});`,
    `console.log(${shown});`,
  ];
  switch (settings.overlay) {
    case 'flow':
      return made('field', 'flowField', call('field.next', from), goals);
    case 'contours':
      return made('field', 'flowField', call('field.distanceAt', from), goals);
    case 'range':
      return made('inRange', 'reachable', 'inRange.length', from, settings.range);
    case 'sight':
      return made(
        'inView',
        'fieldOfView',
        'inView.length',
        from,
        settings.sight,
        sightOptions(levelData, settings),
      );
    case 'regions':
      return made('parts', 'regions', 'parts.count');
    case 'none':
      return [];
  }
}

function onTiles(levelData: LevelData, settings: Settings, trip: Endpoints): string[] {
  const { shape, parts } = levelData;
  const isHex = shape.kind === 'hex';
  const options = { diagonals: isHex ? undefined : parts.diagonals, ...moverOptions(levelData, settings) };
  const [overlay, ...overlayLines] = overlayCode(levelData, settings, trip);
  const names = [...(isHex ? [] : ['Grid', 'GridFinder']), settings.smooth && 'smoothPath', overlay].filter(
    Boolean,
  );
  return [
    ...(names.length > 0 ? [`import { ${names.join(', ')} } from 'pathwright';`] : []),
    ...(isHex ? ["import { HexFinder, HexGrid } from 'pathwright/hex';"] : []),
    '',
    ...gridLines(levelData),
    '',
    `const finder = new ${isHex ? 'HexFinder' : 'GridFinder'}(grid, ${code(options)});`,
    `const result = ${call('finder.find', trip.from, goalOf(trip.goals))};`,
    settings.smooth ? PRINT.replace('result.path', 'smoothPath(finder, result.path)') : PRINT,
    ...overlayLines,
  ];
}

function onWaypoints({ parts }: LevelData, { algorithm }: Settings, trip: Endpoints): string[] {
  const { nodes, edges } = parts.waypoints;
  if (nodes.length === 0) throw new Error('Place some waypoints first.');
  const [from, to] = waypointEnds(nodes, trip);
  return [
    "import { Graph, GraphFinder } from 'pathwright/graph';",
    '',
    'const graph = new Graph<string>();',
    ...nodes.map((node) => `${call('graph.addNode', node.id, plain(node))};`),
    ...edges.map(({ from, to, ...options }) => `${call('graph.addEdge', from, to, options)};`),
    '',
    `const result = new GraphFinder(graph, ${code({ algorithm })}).${call('find', from, goalOf(to))};`,
    PRINT,
  ];
}

function onMesh(levelData: LevelData, { radius }: Settings, trip: Endpoints): string[] {
  const { shape, parts } = levelData;
  if (shape.kind === 'hex' || !isSquare(shape)) throw new Error('A mesh needs a level of square cells.');
  const [from, ...to] = [trip.from, ...trip.goals].map((cell) => centreOf(cell, shape.options.cellSize));
  return [
    "import { Grid } from 'pathwright';",
    "import { NavMesh, NavMeshFinder } from 'pathwright/navmesh';",
    '',
    ...gridLines(levelData),
    '',
    `const mesh = NavMesh.fromLevel({ grid, obstacles: ${code(parts.obstacles)} }, ${code({ radius })});`,
    `const result = new NavMeshFinder(mesh).${call('find', from, goalOf(to))};`,
    PRINT,
  ];
}

/** A program that builds the level, makes the search that is on screen, and prints its result. */
export function typescriptFor(levelData: LevelData, settings: Settings): string {
  const { from, goals } = endpointsOf(levelData);
  if (!from || goals.length === 0) throw new Error('Place a Start and an End first.');
  const write = { tiles: onTiles, waypoints: onWaypoints, mesh: onMesh }[settings.mode];
  return `${write(levelData, settings, { from, goals }).join('\n')}\n`;
}
