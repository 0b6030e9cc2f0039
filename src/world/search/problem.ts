import type { LinkTaken, PathBuilder } from '../../cells/search/path-builder.js';
import { statesAlong, traceStates } from '../../cells/search/states.js';
import { NONE, type Frontier } from '../../core/frontier.js';
import { withHeadings } from '../../core/headings.js';
import { NetworkMender, type Mender } from '../../core/mending.js';
import type { MapProblem } from '../../core/query-driver.js';
import { exhausted, unreachable, type Interruption } from '../../core/result.js';
import type { Runner } from '../../core/search.js';
import type { WorldLink } from '../map/links.js';
import type { WorldPoint } from '../map/point.js';
import { WorldNetwork } from '../tables/world-network.js';
import { WorldAttempt } from './attempt.js';
import { stepsCloser } from './closest.js';
import type { JumpRules } from './jump-rules.js';
import { WorldJumpSearch } from './jump-search.js';
import { Pacer } from './pacer.js';
import type { WorldQuery, WorldResult } from './query.js';
import { WorldWalker } from './walker.js';

/** One query on a world: gives each attempt the world as it is to see it, and builds the result. */
export class WorldProblem implements MapProblem<WorldPoint, WorldResult> {
  private attempt: WorldAttempt | undefined = undefined;
  /** Set while the attempt searches a snapshot. */
  private dropSnapshot: (() => void) | undefined = undefined;

  constructor(
    private readonly query: WorldQuery,
    private readonly builder: PathBuilder<WorldNetwork>,
    private readonly jumps: JumpRules | undefined,
  ) {}

  get revision(): number {
    return this.query.worldMover.world.revision;
  }

  /** The tables only have to forget, so this is never put off. */
  catchUp(): number {
    return this.query.network.refresh();
  }

  open(frontier: Frontier, isSnapshot: boolean): Runner {
    const { query } = this;
    const { numbering, network, worldMover, mover } = query;
    const { edits, store } = worldMover.world;
    numbering.onGrowth = () => frontier.reserve(numbering.nodeCount * mover.statesPerPlace);
    const attempt = (this.attempt = new WorldAttempt(query, this.jumps, frontier));
    if (isSnapshot) {
      this.dropSnapshot = edits.beforeNextEdit(() => {
        const snapshot = store.snapshot();
        this.dropSnapshot = snapshot.release;
        network.turnTo(worldMover.tableOver(snapshot));
        attempt.method?.detach?.();
      });
    }
    return new Pacer(attempt.plan(), () => network.table.reader.work + (store.generator?.work ?? 0));
  }

  conclude(frontier: Frontier, expanded: number): WorldResult {
    const { method, reason, approach, isSpent } = this.attempt as WorldAttempt;
    if (isSpent) return this.interrupt('budget', expanded, frontier);
    if (method === undefined && reason === undefined) return this.foundAtStart(expanded);
    const end =
      method === undefined ? NONE : frontier.goal !== NONE ? frontier.goal : (approach?.node ?? NONE);
    if (end === NONE) return { ...unreachable(reason ?? 'no-route', expanded), links: [] };
    const found = this.foundAt(end, frontier, expanded);
    return reason ? { ...found, status: 'partial', reason } : found;
  }

  interrupt(reason: Interruption, expanded: number, frontier: Frontier | undefined): WorldResult {
    const { attempt, query } = this;
    // Until a search has made an expansion, as during the look round the goal, the closest approach is the start.
    const isUnderWay = frontier !== undefined && query.wantsClosest && expanded > 0;
    if (!isUnderWay) return { ...exhausted(reason, expanded), links: [] };
    const end = attempt?.approach?.node ?? NONE;
    const found = end === NONE ? this.foundAtStart(expanded) : this.foundAt(end, frontier, expanded);
    const mayFallShort = end === NONE || attempt?.method instanceof WorldJumpSearch;
    const { path, cost } = mayFallShort ? stepsCloser(query, this.builder.last) : { path: [], cost: 0 };
    return { ...found, path: found.path.concat(path), cost: found.cost + cost, status: 'exhausted', reason };
  }

  mayHaveOpened(revision: number): boolean {
    return this.query.worldMover.mayHaveOpened(revision);
  }

  retrace(path: readonly WorldPoint[], expanded: number): WorldResult | undefined {
    const { builder, query } = this;
    const network = this.currentNetwork();
    const source = withHeadings(network, query);
    const states = statesAlong(
      source,
      path.map((point) => network.nodeAt(point)),
    );
    builder.reset(query.start);
    return states && this.found(traceStates(network, source, states, builder), expanded);
  }

  menderFor(path: readonly WorldPoint[]): Mender<WorldPoint> {
    return new NetworkMender(this.currentNetwork(), path);
  }

  placeOf(node: number): WorldPoint {
    return this.query.numbering.pointOf((node / this.query.mover.statesPerPlace) | 0);
  }

  /** A search that has ended holds on to no page. */
  release(): void {
    const { network, numbering, worldMover } = this.query;
    worldMover.widestSearch = Math.max(worldMover.widestSearch, numbering.count);
    this.dropSnapshot?.();
    this.dropSnapshot = this.attempt = numbering.onGrowth = undefined;
    network.turnTo(worldMover.table);
  }

  private currentNetwork(): WorldNetwork {
    const { worldMover, numbering, network } = this.query;
    return new WorldNetwork(worldMover, numbering, network.occupied);
  }

  private foundAtStart(expanded: number): WorldResult {
    this.builder.reset(this.query.start);
    return this.found(0, expanded);
  }

  private foundAt(end: number, frontier: Frontier, expanded: number): WorldResult {
    const { builder } = this;
    builder.reset(this.query.start);
    return this.found(this.attempt?.method?.trace(end, frontier, builder) as number, expanded);
  }

  private found(cost: number, expanded: number): WorldResult {
    const { builder } = this;
    const { goal, network, mover } = this.query;
    const index = goal.indexAt(builder.last);
    return {
      status: 'found',
      path: new WorldWalker(network, mover.lattice).pointsAlong(builder),
      cost,
      expanded,
      links: builder.links as LinkTaken<WorldLink>[],
      goalIndex: index < 0 ? undefined : index,
    };
  }
}
