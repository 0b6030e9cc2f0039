import type { Frontier } from '../../core/frontier.js';
import type { Work } from '../../core/job.js';
import type { Expander } from '../../core/search.js';
import type { Allowance } from '../../core/table-sync.js';
import type { Mover } from '../mover.js';
import type { CellNetwork } from '../tables/cell-network.js';
import type { PathBuilder, PathGround } from './path-builder.js';
import type { CellQuery } from './query.js';

/** One way of searching cells, for one attempt at one query. */
export interface Method<Ground extends PathGround = CellNetwork> extends Expander {
  /** Resets the frontier and pushes the start. */
  open(frontier: Frontier): void;
  /** Adds the steps from the start to a reached node, and returns their cost. */
  trace(node: number, frontier: Frontier, builder: PathBuilder<Ground>): number;
  /** The finder's tables are about to change, and the search must go on: copy any but `query.network`'s. */
  detach?(): void;
}

/**
 * A fast method, with any tables that it keeps for one finder. A finder asks its accelerators in order, and falls
 * back on the general search.
 */
export interface Accelerator {
  /** A method, only if it is exact for this query. The choice rests on the map as it is, never on past queries. */
  methodFor(query: CellQuery): Method | undefined;
  /** Brings its tables in step with the mover's. False if the allowance ran out first. */
  catchUp?(allowance: Allowance): boolean;
  /** Makes the tables that only a prepared finder has. The work is dropped if the map is edited meanwhile. */
  prepare?(): Work;
  /** A quick way to flood a network, if it has one. */
  flood?(network: CellNetwork): Expander | undefined;
}

/** A* orders f in buckets this many to the cheapest step: loose enough to be quick, and seldom wrong. */
export const BUCKETS_PER_STEP = 4;

/** Brings every table of a finder to the map's `revision` or later. False if the allowance ran out first. */
export function catchUp(
  { table, regions, usesRegions, landmarks }: Mover,
  accelerators: readonly Accelerator[],
  allowance: Allowance,
  revision = table.sync.latest,
): boolean {
  if (!table.sync.catchUp(allowance, revision) || (usesRegions && !regions.sync.catchUp(allowance)))
    return false;
  if (landmarks?.catchUp(allowance) === false) return false;
  for (let i = 0; i < accelerators.length; i++)
    if (accelerators[i].catchUp?.(allowance) === false) return false;
  return true;
}
