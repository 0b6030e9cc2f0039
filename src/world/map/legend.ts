import type { Terrain, TerrainTable } from '../../cells/map/terrain.js';

/** What a cell of a world is made of: one terrain of one grid. Two grids may give the same name different costs. */
export interface Ground {
  readonly table: TerrainTable;
  readonly index: number;
  /** The legend of the grid that the cell came from, which says what a name means in an edit there. */
  readonly home: Legend;
}

/** The terrains of a grid, as they were when it was pasted or generated. */
export class Legend {
  private readonly grounds = new Map<TerrainTable, Ground[]>();

  constructor(readonly table: TerrainTable) {}

  /** The one object that stands for a terrain, of this legend or another, on this legend's cells. */
  groundOf(index: number, table = this.table): Ground {
    let grounds = this.grounds.get(table);
    if (grounds === undefined) this.grounds.set(table, (grounds = []));
    return (grounds[index] ??= { table, index, home: this });
  }
}

/** Gives grids with the same terrains the same legend. */
export class Legends {
  private readonly known = new Map<string, Legend>();

  /** @param most Past this many, all are forgotten. */
  constructor(private readonly most = Infinity) {}

  get tables(): TerrainTable[] {
    return Array.from(this.known.values(), ({ table }) => table);
  }

  of(table: TerrainTable): Legend {
    const styles = Array.from(table.styles ?? [], ([key, { name }]) => [key, name]);
    const key = JSON.stringify([table.isNumeric, table.names, table.costs, styles]);
    let legend = this.known.get(key);
    if (legend === undefined) {
      if (this.known.size >= this.most) this.known.clear();
      this.known.set(key, (legend = new Legend(table.withoutCells())));
    }
    return legend;
  }
}

/** Costs by name that hold over what any grid says, as a world's own do, or a mover's. They never change. */
export class Prices {
  private readonly byTable = new WeakMap<TerrainTable, Map<string, number>>();

  /** @param beneath What holds for the terrains that these leave out. */
  constructor(
    readonly costs: Readonly<Record<Terrain, number>>,
    readonly beneath?: Prices,
  ) {}

  with(terrain: Terrain, cost: number): Prices {
    return new Prices({ ...this.costs, [terrain]: cost }, this.beneath);
  }

  of(ground: Pick<Ground, 'table' | 'index'>): number {
    const { table, index } = ground;
    let costs = this.byTable.get(table);
    if (costs === undefined) this.byTable.set(table, (costs = table.resolve(this.costs)));
    return costs.get(table.names[index]) ?? this.beneath?.of(ground) ?? table.costs[index];
  }
}
