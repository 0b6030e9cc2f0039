import { checkObject, show, unexpected } from '../../core/check.js';
import { nearest } from '../../core/spelling.js';

/** What a cell is made of: a character or a name, or a number as in a matrix. 5 and '5' are the same. */
export type Terrain = string | number;

/**
 * What it costs to enter each terrain. A cost is any number above 0, up to 1e290, or Infinity for a terrain that
 * blocks.
 *
 * On a level, you can write a terrain's name wherever its symbol works, in any letter case.
 *
 * One table can serve all your maps, because a terrain that a map lacks is ignored. A likely typing mistake throws,
 * though, such as `watr` on a map that has `water`. If you do mean two terrains with similar names, such as `glass`
 * and `grass`, put both in the table, or add one with `addTerrain`.
 */
export type TerrainCosts = Readonly<Record<Terrain, number>>;

const SYMBOL_COSTS: TerrainCosts = { '.': 1, '#': Infinity, S: 1, G: 1 };
const TEXT_COSTS: TerrainCosts = { ...SYMBOL_COSTS, 1: 1, 2: 2, 3: 3, 4: 4, 5: 5, 6: 6, 7: 7, 8: 8, 9: 9 };
const NUMBER_COSTS: TerrainCosts = { ...SYMBOL_COSTS, 0: 1, 1: Infinity };

/** Refuses a cost so large that a path's sum could overflow, and so pass for no path. */
export function checkSummable(name: string, cost: number): number {
  if (cost <= 1e290 || cost === Infinity) return cost;
  throw unexpected(name, cost, 'at most 1e290');
}

export function checkCost(name: string, cost: unknown): number {
  if (typeof cost === 'number' && cost > 0) return checkSummable(name, cost);
  throw unexpected(name, cost, 'a cost above 0, or Infinity to block');
}

export function checkCosts(costs: TerrainCosts = {}): Map<string, number> {
  checkObject('costs', costs, "an object such as { '~': 5 }");
  if (costs instanceof Map) throw new TypeError('costs is a Map, but expected a plain object');
  return new Map(Object.entries(costs).map(([key, cost]) => [key, checkCost(`costs[${show(key)}]`, cost)]));
}

/**
 * Throws if `word`, which names no terrain here, looks like a slip for one of `known`. A table of costs may be
 * meant for many maps, so any other word passes, as does one whose like is in the `table` too.
 */
export function checkSpelling(word: string, known: readonly string[], table?: readonly string[]): void {
  const others = known.filter(
    (other) =>
      !table?.some((key) => key !== word && sameName(key, other)) &&
      // Every level has these two, and a well or a flood is no slip for them.
      !(/^(wall|floor)$/.test(other) && other.length === word.length && !sameName(other, word)),
  );
  const meant = word.length > 2 ? nearest(word, others) : undefined;
  if (meant === undefined) return;
  const way = table ? 'give both a cost' : 'use addTerrain';
  throw new TypeError(
    `There is no terrain ${show(word)}; did you mean ${show(meant)}? If they differ, ${way}`,
  );
}

function sameName(a: string, b: string): boolean {
  return a.trim().normalize().toLowerCase() === b.trim().normalize().toLowerCase();
}

/** Each cell's terrain, as an index into a short list of names and costs. */
export class TerrainTable {
  readonly names: string[] = [];
  readonly costs: number[] = [];
  /** One byte a cell until there are more terrains than that can tell apart. */
  cells: Uint8Array | Uint32Array;
  /** Rises when a terrain is added or re-costed. */
  revision = 0;
  /** By terrain, the map's revision at which a cell last stopped being of it. */
  readonly leftAt: number[] = [];
  /** What a level calls the terrains, by the entries of `names`. */
  styles: ReadonlyMap<string, { readonly name: string }> | undefined = undefined;
  /** A worker's or a world's copy, for which spelling is checked elsewhere. */
  isReplica = false;
  private readonly indices = new Map<string, number>();

  /** @param isNumeric The map is made of numbers, so 0 is floor and 1 a wall unless `costs` says otherwise. */
  constructor(
    cellCount: number,
    readonly isNumeric: boolean,
    costs: TerrainCosts | undefined,
  ) {
    const given = checkCosts(costs);
    this.cells = new Uint8Array(cellCount);
    for (const [name, cost] of [...Object.entries(isNumeric ? NUMBER_COSTS : TEXT_COSTS), ...given]) {
      this.define(name, cost);
    }
  }

  define(name: string, cost: number): void {
    const index = this.indices.get(name) ?? this.names.push(name) - 1;
    this.indices.set(name, index);
    this.costs[index] = cost;
    this.leftAt[index] ??= 0;
    this.revision++;
    if (index === 256 && this.cells instanceof Uint8Array) this.cells = Uint32Array.from(this.cells);
  }

  /** A copy of the names and costs, which takes any spelling in `resolve`. */
  withoutCells(): TerrainTable {
    const copy = new TerrainTable(0, this.isNumeric, undefined);
    this.names.forEach((name, index) => copy.define(name, this.costs[index]));
    copy.styles = this.styles && new Map(this.styles);
    copy.isReplica = true;
    return copy;
  }

  find(terrain: Terrain): number | undefined {
    return typeof terrain === 'object' ? undefined : this.indices.get(String(terrain));
  }

  /** The terrain itself, or else all that a level calls so, in any letter case. */
  findAll(terrain: Terrain): number[] {
    const index = this.find(terrain);
    return index !== undefined ? [index] : typeof terrain === 'string' ? this.called(terrain) : [];
  }

  called(name: string): number[] {
    return [...(this.styles ?? [])].flatMap(([key, style]) =>
      sameName(style.name, name) ? (this.find(key) ?? []) : [],
    );
  }

  /** Every word that stands for a terrain. */
  get words(): string[] {
    return [...new Set([...Array.from(this.styles?.values() ?? [], ({ name }) => name), ...this.names])];
  }

  /** As `findAll`, but throws an error that starts with `name` if there is none. */
  indicesOf(terrain: Terrain, name: string): number[] {
    const indices = this.findAll(terrain);
    if (indices.length > 0) return indices;
    const known = this.words.slice(0, 30).join(' ');
    throw unexpected(name, terrain, `a terrain that has a cost (${known}); add it to the costs option`);
  }

  /** One terrain. A name that several share will do only if they cost the same. */
  indexOf(terrain: Terrain, name: string): number {
    const indices = this.indicesOf(terrain, name);
    if (indices.every((index) => this.costs[index] === this.costs[indices[0]])) return indices[0];
    const choices = indices.map((index) => show(this.names[index])).join(', ');
    throw unexpected(name, terrain, `one of the terrains of that name: ${choices}`);
  }

  /** A mover's costs by the entries of `names`. A symbol beats a name, and a terrain yet to be added keeps its cost. */
  resolve(costs: TerrainCosts | undefined): Map<string, number> {
    const given = checkCosts(costs);
    const resolved = new Map(given);
    for (const [word, cost] of given) {
      const indices = this.findAll(word);
      if (indices.length === 0 && !this.isReplica) checkSpelling(word, this.words, [...given.keys()]);
      for (const index of indices) if (!given.has(this.names[index])) resolved.set(this.names[index], cost);
    }
    return resolved;
  }

  terrainOf(index: number): Terrain {
    const name = this.names[index];
    return this.isNumeric && String(Number(name)) === name ? Number(name) : name;
  }
}
