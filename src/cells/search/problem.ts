import { NONE, type Frontier } from '../../core/frontier.js';
import { withHeadings } from '../../core/headings.js';
import { NetworkMender, type Mender } from '../../core/mending.js';
import type { MapProblem } from '../../core/query-driver.js';
import { exhausted, unreachable, type Interruption } from '../../core/result.js';
import type { Expander } from '../../core/search.js';
import type { Allowance } from '../../core/table-sync.js';
import type { Point } from '../../geometry/point.js';
import type { Mover } from '../mover.js';
import type { CellNetwork } from '../tables/cell-network.js';
import { catchUp, type Accelerator, type Method } from './accelerator.js';
import { ClosestApproach, closestCells, distanceToGoal } from './closest-approach.js';
import { EnclosureProbe, isEnclosure } from './enclosure-probe.js';
import { Estimate } from './estimate.js';
import { GeneralSearch } from './general-search.js';
import { Destination } from './goal.js';
import { writePath } from './path-writer.js';
import type { CellQuery, GridReason, GridResult } from './query.js';
import { statesAlong, traceStates } from './states.js';

/** A goal of more cells than this is too wide to look back from. */
const WIDEST_PROBE = 512;

/** After this many attempts that edits have left none the wiser, `closest` looks at every cell. */
const MOST_SETBACKS = 2;

/** One query on a grid: answers what it can at once, picks a method for the rest, and builds the result. */
export class CellProblem implements MapProblem<Point, GridResult> {
  private readonly mover: Mover;
  private method: Method | undefined = undefined;
  private probe: EnclosureProbe | undefined = undefined;
  private approach: ClosestApproach | undefined = undefined;
  /** What earlier attempts have shown to be out of reach: these cells, and all that are nearer to the goal than this. */
  private enclosed: Set<number> | undefined = undefined;
  private leastDistance = 0;
  private setbacks = 0;
  /** Regions that lag would change where `closest` aims, and so where its budget runs out. */
  private needsExactRegions: boolean;
  /** Why no goal can be reached, once that is known. */
  private reason: GridReason | undefined = undefined;
  /** Those of the map and of each layer that the attempt sees. */
  private revisions: readonly number[];
  /** Set while the attempt searches a snapshot. */
  private dropSnapshot: (() => void) | undefined = undefined;

  /** @param buildsPoints False leaves the path in the mover's builder. */
  constructor(
    private readonly query: CellQuery,
    private readonly accelerators: readonly Accelerator[],
    private readonly buildsPoints: boolean,
  ) {
    this.mover = query.mover;
    this.needsExactRegions = query.wantsClosest && query.hasBudget;
    this.revisions = query.mover.table.reader.revisions;
  }

  get revision(): number {
    const { followsEdits, table } = this.mover;
    return followsEdits ? table.sync.latest : table.sync.revision;
  }

  catchUp(allowance: Allowance, revision: number): number | undefined {
    const { mover } = this;
    if (!catchUp(mover, this.accelerators, allowance, revision)) return undefined;
    const mustSplit = this.needsExactRegions;
    this.needsExactRegions = false;
    return mustSplit && mover.regions.split() ? this.catchUp(allowance, revision) : mover.table.sync.revision;
  }

  open(frontier: Frontier, isSnapshot: boolean): Expander | undefined {
    const { mover, query } = this;
    this.turnToTables(isSnapshot);
    const { goal, start, wantsClosest, network } = query;
    this.method = this.reason = this.probe = this.approach = undefined;
    query.destination = goal;
    if (goal.includes(start)) return undefined;
    const isNear = mover.usesRegions ? mover.regions.around(start) : undefined;
    const mayBeReached = (cell: number): boolean =>
      network.isOpen(cell) && isNear?.(cell) !== false && !this.enclosed?.has(cell);
    if (!goal.test && (this.leastDistance > 0 || !goal.some(mayBeReached))) {
      this.reason = this.diagnose();
      if (!wantsClosest || this.reason === 'no-goal') return undefined;
      query.destination = new Destination(mover, closestCells(query, mayBeReached, this.leastDistance));
      if (query.destination.includes(start)) return undefined;
    }

    for (let i = 0; i < this.accelerators.length && !query.zones; i++)
      this.method ??= this.accelerators[i].methodFor(query);
    const method = (this.method ??= new GeneralSearch(query, new Estimate(query)));
    method.open(frontier);
    let expander: Expander = method;
    if (wantsClosest && (query.hasBudget || query.needsEveryCell))
      expander = this.approach = new ClosestApproach((node) => this.distanceFrom(node), method);
    const mayBeShutIn =
      isNear === undefined ||
      network.marks !== undefined ||
      network.hasFunctions ||
      network.table.isDirected ||
      network.table.links.size > 0;
    if (mayBeShutIn && query.destination.area <= WIDEST_PROBE && this.setbacks < MOST_SETBACKS) {
      expander = this.probe = new EnclosureProbe(query, mayBeReached, expander);
    }
    return this.probe?.enclosure ? undefined : expander;
  }

  conclude(frontier: Frontier, expanded: number): GridResult | undefined {
    const { mover, query, reason, approach } = this;
    if (this.method === undefined) {
      mover.builder.reset(query.start);
      if (reason && query.destination === query.goal) return { ...unreachable(reason, expanded), links: [] };
      return reason ? { ...this.found(0, expanded), status: 'partial', reason } : this.found(0, expanded);
    }
    const enclosure = this.probe?.enclosure;
    if (frontier.goal !== NONE && enclosure === undefined) {
      const found = this.foundAt(frontier.goal, frontier, expanded);
      return reason ? { ...found, status: 'partial', reason } : found;
    }
    const hadLagged = enclosure === undefined && mover.usesRegions && mover.regions.split();
    if (!query.wantsClosest) return { ...unreachable('no-route', expanded), links: [] };
    if (approach && this.setbacks >= MOST_SETBACKS) {
      return {
        ...this.foundAt(approach.node, frontier, expanded),
        status: 'partial',
        reason: reason ?? 'no-route',
      };
    }
    // The next attempt aims at the closest cells that are left. If nothing shows which, it looks at every cell first.
    if (enclosure !== undefined) this.enclosed = new Set([...(this.enclosed ?? []), ...enclosure]);
    else if (query.needsEveryCell) this.leastDistance = (approach as ClosestApproach).distance;
    query.needsEveryCell =
      !query.needsEveryCell && enclosure === undefined && (!hadLagged || query.isSnapshot);
    return undefined;
  }

  interrupt(reason: Interruption, expanded: number, frontier: Frontier | undefined): GridResult {
    const end = this.approach?.node ?? NONE;
    if (frontier === undefined || end === NONE) return { ...exhausted(reason, expanded), links: [] };
    return { ...this.foundAt(end, frontier, expanded), status: 'exhausted', reason };
  }

  mayHaveOpened(): boolean {
    return this.query.rule !== undefined || this.mover.table.reader.current().mayHaveOpened(this.revisions);
  }

  retrace(path: readonly Point[], expanded: number): GridResult | undefined {
    const { builder, lattice } = this.mover;
    const { rule, goal } = this.query;
    const network = this.currentNetwork();
    // Edits may also have taken the target out of sight.
    const end = lattice.cellOf(path[path.length - 1], 'path');
    if (rule && goal.includes(end) && !(this.query.goal = goal.under(rule, network)).includes(end))
      return undefined;
    const source = withHeadings(network, this.query);
    const states = statesAlong(source, lattice.cellsOf(path, 'path'));
    builder.reset(this.query.start);
    return states && this.found(traceStates(network, source, states, builder), expanded);
  }

  menderFor(path: readonly Point[]): Mender<Point> {
    return new NetworkMender(this.currentNetwork(), path);
  }

  placeOf(node: number): Point {
    return this.mover.lattice.pointOf((node / this.mover.statesPerPlace) | 0);
  }

  release(): void {
    this.dropSnapshot?.();
    this.dropSnapshot = undefined;
    this.query.network.release();
    this.query.network = this.mover.network;
  }

  /** Has the attempt read the tables as they are now. */
  private turnToTables(isSnapshot: boolean): void {
    const { mover, query } = this;
    const { table } = mover;
    query.isSnapshot = isSnapshot;
    if (query.rule) query.goal = query.goal.under(query.rule, mover.network);
    if (isSnapshot || query.blockers.length > 0) query.network = mover.network.withOccupied(query.blockers);
    if (this.revisions !== table.reader.revisions && !this.stillHolds()) {
      this.enclosed = undefined;
      this.leastDistance = 0;
      query.needsEveryCell = ++this.setbacks >= MOST_SETBACKS;
    }
    this.revisions = table.reader.revisions;
    if (!isSnapshot) return;
    this.dropSnapshot = table.edits.beforeNextEdit(() => {
      query.network.table = table.copy();
      this.method?.detach?.();
    });
  }

  /** Whether what earlier attempts have shown to be out of reach still is. */
  private stillHolds(): boolean {
    if (this.leastDistance > 0) return !this.mayHaveOpened();
    return this.enclosed === undefined || isEnclosure(this.query, this.enclosed);
  }

  private distanceFrom(node: number): number {
    const cell = (node / this.mover.statesPerPlace) | 0;
    return this.query.goal.mayStopAt(cell) ? distanceToGoal(this.query, cell) : Infinity;
  }

  private currentNetwork(): CellNetwork {
    return this.query.network.reading(this.mover.table.reader.current());
  }

  private foundAt(end: number, frontier: Frontier, expanded: number): GridResult {
    const { builder } = this.mover;
    builder.reset(this.query.start);
    return this.found((this.method as Method).trace(end, frontier, builder), expanded);
  }

  private found(cost: number, expanded: number): GridResult {
    const { builder } = this.mover;
    const index = this.query.goal.indexAt(builder.last);
    return {
      status: 'found',
      path: this.buildsPoints ? writePath(builder, this.mover.lattice) : [],
      cost,
      expanded,
      links: builder.links,
      goalIndex: index < 0 ? undefined : index,
    };
  }

  private diagnose(): GridReason {
    const { goal, network } = this.query;
    const { table } = network;
    if (goal.targets.length === 0) return 'no-goal';
    if (goal.some((cell) => network.isOpen(cell))) return 'no-route';
    const isTight = (cell: number): boolean => !table.isOpen(cell) && table.reader.cellCost(cell) < Infinity;
    return goal.some(isTight) ? 'mover-too-big' : 'goal-blocked';
  }
}
