import {
  checkCost,
  checkCosts,
  checkSpelling,
  TerrainTable,
  type Terrain,
  type TerrainCosts,
} from '../../cells/map/terrain.js';
import { checkNumber, show, unexpected } from '../../core/check.js';
import { Legend, Legends, Prices, type Ground } from './legend.js';

/** The terrains that a world knows by name: its own, and those of every pasted grid. */
export class Terrains {
  readonly pasted = new Legends();
  /** The costs that hold over those of any grid. */
  prices: Prices;
  /** For cells that come from no grid. It has the terrains of a text map, and those that the world was told of. */
  private readonly own: Legend;

  constructor(costs: TerrainCosts | undefined) {
    this.own = new Legend(new TerrainTable(0, false, costs).withoutCells());
    this.prices = new Prices(Object.fromEntries(checkCosts(costs)));
  }

  get words(): string[] {
    return [...new Set([...this.pasted.tables, this.own.table].flatMap((table) => table.words))];
  }

  has(terrain: Terrain): boolean {
    return [this.own.table, ...this.pasted.tables].some((table) => table.findAll(terrain).length > 0);
  }

  /** Refuses names that look like slips for known ones. */
  checkSpelling(names: readonly string[], isTable: boolean): void {
    for (const name of names)
      if (!this.has(name)) checkSpelling(name, this.words, isTable ? names : undefined);
  }

  checkCost(terrain: Terrain, cost: number): void {
    if (typeof terrain !== 'string') checkNumber('terrain', terrain);
    checkCost(`The cost of ${show(terrain)}`, cost);
  }

  setCost(terrain: Terrain, cost: number): void {
    if (!this.has(terrain)) this.own.table.define(String(terrain), cost);
    this.prices = this.prices.with(terrain, cost);
  }

  /** What a name means on a cell: what it does in the cell's own grid, or else in the pasted ones, or else in the world. */
  groundOf(terrain: Terrain, before: Ground | undefined): Ground {
    const home = before?.home ?? this.own;
    const knows = (table: TerrainTable): boolean => table.findAll(terrain).length > 0;
    if (home !== this.own && knows(home.table)) return home.groundOf(home.table.indexOf(terrain, 'terrain'));
    const tables = this.pasted.tables.filter(knows);
    if (tables.length === 0 && knows(this.own.table)) tables.push(this.own.table);
    if (tables.length === 0) {
      const known = [...new Set([...home.table.words, ...this.words])].slice(0, 30).join(' ');
      throw unexpected('terrain', terrain, `a terrain that has a cost (${known}); add it with setCost`);
    }
    const meanings = tables.map((table) => ({ table, index: table.indexOf(terrain, 'terrain') }));
    const costs = new Set(meanings.map((meaning) => this.prices.of(meaning)));
    if (costs.size === 1) return home.groundOf(meanings[0].index, meanings[0].table);
    throw new TypeError(
      `The terrain ${show(terrain)} costs ${[...costs].join(' or ')} in the pasted grids, and this cell lies in none that has it. Give it one cost with setCost`,
    );
  }
}
