import { lowestBit } from '../core/frontier.js';
import { diagonalLengthOf, type Query, type Strategy } from './query.js';
import { WallMap, WallMapFinder } from './wall-map.js';

/** A lineage keeps tables for this many different maps or rules, as for walkers and fliers that take turns. */
const MOST_ENGINES = 6;

/** A Pathwright map and finder that take on the walls of any grid of their size, by editing what differs. */
class Engine {
  private readonly map: WallMap;
  private readonly finder: WallMapFinder;
  private readonly walls: Int32Array;
  private readonly coordinates: Int32Array;
  private readonly sidesNeeded: number;
  private readonly strategy: Strategy;

  constructor(query: Query) {
    const { width, height, walls } = query.grid;
    this.sidesNeeded = query.sidesNeeded;
    this.strategy = query.strategy;
    this.map = new WallMap(width, height, diagonalLengthOf(query));
    this.walls = new Int32Array(walls.length);
    this.coordinates = new Int32Array(2 * width * height);
    this.finder = new WallMapFinder(this.map, query.sidesNeeded);
  }

  /** How many cells must be edited to serve this search, counted up to `limit`; Infinity if it cannot. */
  editsFor({ grid, sidesNeeded, strategy }: Query, limit: number): number {
    const { walls, map } = this;
    const isSameSize = map.width === grid.width && map.height === grid.height;
    if (sidesNeeded !== this.sidesNeeded || strategy !== this.strategy || !isSameSize) return Infinity;
    const wanted = grid.walls;
    let edits = 0;
    for (let word = 0; word < walls.length && edits < limit; word++) {
      for (let bits = walls[word] ^ wanted[word]; bits !== 0; bits &= bits - 1) edits++;
    }
    return edits;
  }

  adopt(wanted: readonly number[]): void {
    const { walls, map } = this;
    for (let word = 0; word < walls.length; word++) {
      for (let bits = walls[word] ^ wanted[word]; bits !== 0; bits &= bits - 1) {
        const bit = lowestBit(bits);
        map.setTerrain(map.lattice.pointOf(32 * word + bit), (wanted[word] >> bit) & 1);
      }
      walls[word] = wanted[word];
    }
  }

  findPath({ start, end, ties }: Query): number[][] {
    const { coordinates } = this;
    const { lattice } = this.map;
    // No table depends on it, so finders that settle ties differently share an engine.
    this.finder.mover.builder.ties = ties;
    const path = new Array<number[]>(
      this.finder.findInto(coordinates, lattice.pointOf(start), lattice.pointOf(end)).length,
    );
    for (let i = 0; i < path.length; i++) path[i] = [coordinates[2 * i], coordinates[2 * i + 1]];
    return path;
  }
}

const enginesByLineage = /* @__PURE__ */ new WeakMap<object, Engine[]>();
/** Those of the last lineage to make one, for programs that build a grid from their matrix for every search. */
let latest: WeakRef<Engine[]> | undefined;

/** An engine with the grid's walls: the nearest that its lineage has, or a new one if none is near. */
export function engineFor(query: Query): Engine {
  const { grid } = query;
  const own = enginesByLineage.get(grid.lineage);
  const known = own ?? latest?.deref() ?? [];
  let engine: Engine | undefined;
  let least = Infinity;
  for (let i = 0; i < known.length && least > 0; i++) {
    const edits = known[i].editsFor(query, least);
    if (edits < least) {
      engine = known[i];
      least = edits;
    }
  }
  const engines = own ?? [];
  // A lineage with no engine may live for one search, so it takes any that it can edit.
  const isNear = own === undefined || least <= 8 + grid.walls.length / 32;
  if (engine === undefined || (!isNear && engines.length < MOST_ENGINES)) {
    engine = new Engine(query);
    if (engines.push(engine) > MOST_ENGINES) engines.shift();
    latest = new WeakRef(engines);
  } else if (own === undefined) engines.push(engine);
  if (own === undefined) enginesByLineage.set(grid.lineage, engines);
  if (least > 0) engine.adopt(grid.walls);
  return engine;
}
