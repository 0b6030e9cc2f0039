import { fold } from './names.js';
import type { ImportOptions } from './options.js';
import { WallRules } from './selection.js';
import { Symbols } from './symbols.js';

/**
 * What the levels of one import share. In a world, an option has matched if it matches in any level, and a terrain
 * has the same symbol in all of them.
 */
export class ImportState {
  readonly walls: WallRules;
  /** The `costs` option, by folded key. */
  readonly costs: ReadonlyMap<string, number>;
  readonly usedCosts = new Set<string>();
  /** The names that the `costs` option could have used. */
  readonly names = new Set<string>();
  /** The folded names of the terrains that have been made. */
  readonly terrains = new Set<string>();
  private readonly symbols = new Symbols([]);
  private readonly given = new Map<string, string>();

  constructor(readonly options: ImportOptions) {
    this.walls = new WallRules(options.walls);
    this.costs = new Map(Object.entries(options.costs ?? {}).map(([key, cost]) => [fold(key), cost]));
  }

  get symbolCount(): number {
    return this.given.size;
  }

  symbolFor(cost: number | undefined, name: string): string {
    const key = `${cost} ${name}`;
    let symbol = this.given.get(key);
    symbol ??= name === '' && /^[1-9]$/.test(String(cost)) ? String(cost) : this.symbols.take(name);
    this.given.set(key, symbol);
    return symbol;
  }
}
