/** `info` for a world. */
import { roleOf } from '../../formats/markers.js';
import { listed } from '../../formats/printable.js';
import type { WorldMarker } from '../../formats/world/loaded.js';
import type { WorldPoint } from '../../world/map/point.js';
import { WorldFinder } from '../../world/world-finder.js';
import type { MoverFlags, OutputFlags } from '../flags.js';
import { defaultEnds } from '../places.js';
import type { Status } from '../status.js';
import { printFacts, printRows } from '../tables.js';
import type { Span, Terminal } from '../terminal.js';
import { placeText, pointText, rounded } from '../wording.js';
import { extentText } from './open.js';
import type { OpenWorld } from './places.js';

export function describeWorld(terminal: Terminal, flags: MoverFlags & OutputFlags, open: OpenWorld): Status {
  const { name, world, levels, markers, source, diagonals = 'never' } = open;
  const finder = new WorldFinder(world, { size: flags.size, diagonals });
  const spawn = defaultEnds(open, '--from').at(0);
  const isReached = spawn && reachedFrom(finder, spawn, markers);
  if (flags.json) {
    terminal.printJson({
      name,
      format: source.format,
      kind: 'world',
      diagonals,
      wallRule: source.wallRule,
      floors: world.bounds,
      levels: levels.map((placed) => ({ ...placed, level: undefined })),
      markers: markers.map((marker) => ({
        ...marker,
        role: roleOf(marker) ?? null,
        reached: isReached?.(marker) ?? null,
      })),
      links: world.links,
      notes: source.notes,
    });
    return 0;
  }
  printFacts(terminal, {
    World: `${name || source.file} (${source.format})`,
    Size: extentText(open),
    Walls: source.wallRule,
    Diagonals: diagonals,
    Spawn: spawn ? placeText(spawn) : '',
    Markers: markers.length > 0 ? '' : 'none',
  });
  printRows(
    terminal,
    ['Level', 'From', 'Size', 'Touches'],
    levels.map((level) => [
      level.name,
      pointText(level),
      `${level.width}x${level.height}`,
      listed(level.neighbours, 8),
    ]),
  );
  const stateOf = (marker: WorldMarker): Span => {
    if (isReached?.(marker)) return 'yes';
    if (finder.costAt(marker) === Infinity) return ['blocked', terminal.colors.red];
    return isReached ? ['no', terminal.colors.red] : '';
  };
  printRows(
    terminal,
    ['Marker', 'Kind', 'Level', 'At', spawn ? 'Reached' : ''],
    markers.map((marker) => [
      marker.name,
      marker.kind ?? '',
      marker.level,
      pointText(marker),
      stateOf(marker),
    ]),
  );
  // A transition is a link from each of its sides, so links that end alike share a row.
  const arrivals = new Map<string, { row: string[]; starts: string[] }>();
  for (const { name = '', from, to, cost, oneWay } of world.links) {
    const row = [name, pointText(to), `${rounded(cost)}${oneWay ? '' : ', both ways'}`];
    const starts = [...(arrivals.get(row.join())?.starts ?? []), pointText(from)];
    arrivals.set(row.join(), { row, starts });
  }
  printRows(
    terminal,
    ['Link', 'To', 'Cost', 'From'],
    Array.from(arrivals.values(), ({ row, starts }) => [...row, starts.join(' ')]),
  );
  return 0;
}

/** Which of these cells a mover can walk to. One search goes on until it has met them all. */
function reachedFrom(
  finder: WorldFinder,
  start: WorldPoint,
  cells: readonly WorldPoint[],
): (cell: WorldPoint) => boolean {
  const keyOf = ({ x, y, z }: WorldPoint): string => `${x} ${y} ${z}`;
  const columns = new Set(cells.map(({ x }) => x));
  const missing = new Set(cells.map(keyOf));
  finder.find(start, (cell) => columns.has(cell.x) && missing.delete(keyOf(cell)) && missing.size === 0);
  return (cell) => !missing.has(keyOf(cell));
}
