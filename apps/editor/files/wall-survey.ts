import type { Point } from 'pathwright';
import { LevelError, type CellContent, type Level, type WallChoice } from 'pathwright/formats';
import { readMap, withWalls, type MapFiles } from '../../shared/map-files.js';
import { checkExtent } from '../level/level-data.js';
import { tickOf, ticksOf, type Tick } from './wall-ticks.js';

/** A tile, an IntGrid value or a table's value. */
export interface TileKind extends CellContent {
  readonly tick: Tick;
  /** The layer, where a value means something only on that layer; else empty. */
  readonly group: string;
  /** How many cells hold it. */
  count: number;
}

/** Everything in a map that could be its walls. */
export interface WallSurvey {
  /** The map with no walls. */
  readonly level: Level;
  readonly tiles: readonly TileKind[];
  /** For each layer, and row by row, one more than a cell's index into `tiles`; 0 is empty. A click means the last. */
  readonly layers: readonly Uint16Array[];
  /** Whole layers, properties, objects and the like. */
  readonly others: readonly { readonly tick: Tick; readonly label: string }[];
  /** What to tick before the user has said anything. */
  readonly suggested: readonly Tick[];
}

const MOST_KINDS = 2 ** 16 - 1;
const USUAL = tickOf('usual');

/** The level, or the reader's question about its walls. */
export function tryMap(map: MapFiles): Promise<Level | LevelError> {
  return readMap(map).catch((error: unknown) => {
    if (error instanceof LevelError && error.code === 'unknown-walls') return error;
    throw error;
  });
}

/** The choices that add to the option that was tried, as those do that settle an unknown property. */
export function additionsOf({ choices }: LevelError): WallChoice[] {
  return choices.filter(({ walls }) => Array.isArray(walls));
}

export async function surveyWalls(map: MapFiles): Promise<WallSurvey> {
  const level = await readMap(withWalls(map, 'none'));
  checkExtent(level.grid.width, level.grid.height);
  const { tiles, layers } = await surveyTiles(map, level);
  const refusal = await tryMap(withWalls(map, 'ask'));
  const choices = refusal instanceof LevelError ? refusal.choices : [];
  const usual = await tryMap(withWalls(map, 'usual'));
  const isMarked = !(usual instanceof LevelError) || additionsOf(usual).length > 0;
  const rule = usual instanceof LevelError ? '' : `: ${usual.source?.wallRule}`;
  const hasGaps =
    level.source?.format === 'tiled' &&
    layers.at(0)?.some((_, cell) => layers.every((kinds) => !kinds[cell]));
  const valueChoices = choices.filter(({ walls }) => Object.hasOwn(Object(walls), 'values'));
  const others = [
    ...(isMarked ? [{ tick: USUAL, label: `what the file marks${rule}` }] : []),
    ...choices
      .filter((choice) => !valueChoices.includes(choice))
      .flatMap(({ label, walls }) => ticksOf(walls).map((tick) => ({ tick, label }))),
    ...(hasGaps ? [{ tick: tickOf({ empty: true }), label: 'cells with no tile' }] : []),
  ];
  // Each choice of a symbol repeats those that are walls by convention, such as #.
  const [first = [], ...rest] = valueChoices.map(({ walls }) => ticksOf(walls));
  const common = rest.length === 0 ? [] : first.filter((tick) => rest.every((ticks) => ticks.includes(tick)));
  return { level, tiles, layers, others, suggested: isMarked ? [USUAL] : common };
}

/** A `walls` function is shown every tile of every layer, in any format. This one takes notes and blocks nothing. */
async function surveyTiles(
  map: MapFiles,
  { grid, source }: Level,
): Promise<Pick<WallSurvey, 'tiles' | 'layers'>> {
  const isByLayer = source?.format === 'ldtk';
  const tiles: TileKind[] = [];
  const indices = new Map<string, number>();
  const layers = new Map<string, Uint16Array>();
  const note = (content: CellContent, { x, y }: Point): boolean => {
    const { layer, value } = content;
    const group = isByLayer ? layer : '';
    const key = `${value}\n${group}`;
    if (!indices.has(key) && tiles.length < MOST_KINDS) {
      const tick = tickOf({ ...(isByLayer && { layers: [layer] }), values: [value] });
      indices.set(key, tiles.push({ ...content, tick, group, count: 0 }));
    }
    const kinds = layers.get(layer) ?? new Uint16Array(grid.width * grid.height);
    const index = indices.get(key) ?? 0;
    layers.set(layer, kinds);
    kinds[(y - grid.origin.y) * grid.width + x - grid.origin.x] = index;
    if (index > 0) tiles[index - 1].count++;
    return false;
  };
  await readMap(withWalls(map, note));
  // LDtk's IntGrids are read first, and they say what a cell is. The tiles over them only draw it.
  return { tiles, layers: isByLayer ? [...layers.values()].reverse() : [...layers.values()] };
}

/** The ticks after a click on a cell: without those of its tiles or, if it has none ticked, with its top one. */
export function toggledAt({ tiles, layers }: WallSurvey, ticks: readonly Tick[], cell: number): Tick[] {
  const here = layers.flatMap((kinds) => (kinds[cell] ? tiles[kinds[cell] - 1].tick : []));
  const kept = ticks.filter((tick) => !here.includes(tick));
  return kept.length < ticks.length ? kept : [...ticks, ...here.slice(-1)];
}
