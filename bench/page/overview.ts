/** The table that opens the performance page: the time of a path on each kind of map. */
import { markdownTable } from '../report.js';
import { recorded } from './results.js';

/** Times are in milliseconds. */
export interface Expectation {
  readonly map: string;
  readonly ours: number;
  readonly prepared?: number;
  readonly peer: string;
  readonly theirs: number;
}

function milliseconds(address: string): number {
  return Number(recorded(address).replaceAll(',', ''));
}

function fromMicroseconds(address: string): number {
  return milliseconds(address) / 1000;
}

function evenGround(map: string, row: string): Expectation {
  const [ours, prepared, theirs] = ['Default', 'Prepared', 'PathFinding.js'].map((column) =>
    fromMicroseconds(`${row} > ${column}`),
  );
  return { map, ours, prepared, peer: 'PathFinding.js', theirs };
}

function terrain(map: string, row: string): Expectation {
  const [ours, prepared, theirs] = ['Pathwright', 'Prepared', 'ngraph.path'].map((column) =>
    milliseconds(`${row} > ${column}`),
  );
  return { map, ours, prepared, peer: 'ngraph.path', theirs };
}

export function expectations(): Expectation[] {
  return [
    evenGround('Small arena, 49×49', 'small-map > arena'),
    evenGround('RPG level, 256×257', 'grids > den520d'),
    evenGround('Strategy map, 512×512', 'grids > Aftershock'),
    evenGround('City, 1024×1024', 'grids > Berlin_0_1024'),
    evenGround('Maze, 512×512', 'grids > maze512-8-0'),
    evenGround('Scattered obstacles, 512×512', 'grids > random512-20-0'),
    terrain('Slow swamps, 512×512', 'terrain > Swamp > icecrown'),
    terrain('Four terrain costs, 512×512', 'terrain > All terrain > icecrown'),
    {
      map: '2D mesh, 3,860 triangles',
      ours: fromMicroseconds('navmesh > Pathwright > µs a query'),
      prepared: fromMicroseconds('navmesh > Pathwright, prepared > µs a query'),
      peer: 'Yuka',
      theirs: fromMicroseconds('navmesh > Yuka > µs a query'),
    },
    {
      map: '3D mesh of a dungeon',
      ours: fromMicroseconds('navmesh-3d > dungeon.obj > Our µs a query'),
      peer: 'recast-navigation',
      theirs: fromMicroseconds("navmesh-3d > dungeon.obj > Detour's"),
    },
    {
      map: 'Roads, 234,496 nodes',
      ours: milliseconds('graph > Rome > Ours, a query'),
      prepared: milliseconds('graph > Rome > Prepared, a query'),
      peer: 'ngraph.path',
      theirs: milliseconds('graph > Rome > NBA\\*, a query'),
    },
  ];
}

export function overviewTable(rows: readonly Expectation[]): string {
  const short = (value: number): string => value.toLocaleString('en-US', { maximumSignificantDigits: 2 });
  return markdownTable(
    ['Map', 'One path', 'After `prepare()`', 'Another library', 'Times as fast'],
    rows.map(({ map, ours, prepared, peer, theirs }) => [
      map,
      `${short(ours)}\u00a0ms`,
      prepared === undefined ? '' : `${short(prepared)}\u00a0ms`,
      `${short(theirs)}\u00a0ms (${peer})`,
      `${short(theirs / ours)}x`,
    ]),
  );
}
