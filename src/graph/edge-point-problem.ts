import { NONE, type Frontier } from '../core/frontier.js';
import { NetworkMender, type Mender } from '../core/mending.js';
import type { MapProblem } from '../core/query-driver.js';
import { exhausted, unreachable, type Interruption } from '../core/result.js';
import type { Expander } from '../core/search.js';
import type { Allowance } from '../core/table-sync.js';
import { GraphAttempt, type GraphQuery } from './attempt.js';
import { EdgePoint } from './edge-point.js';
import type { Edge } from './edge.js';
import type { GraphExpander } from './expander.js';
import { directCost, isPresent, legsOf, nodeAt, type Leg, type Stop } from './legs.js';
import type { Position } from './positions.js';
import type { PreparedGraph } from './prepared.js';
import type { EdgePointResult, GraphReason } from './query.js';
import type { GraphStore } from './store.js';

/** A leg to one of the query's goals. It comes straight from the start if its node is NONE. */
interface Arrival extends Leg {
  readonly goalIndex: number;
}

/**
 * One query that starts or ends on an edge. The graph is not changed: the search begins at each node that the start
 * has a leg to, and all legs to goals lead to one node of its own, numbered after the graph's.
 */
export class EdgePointProblem<Key, Data>
  implements MapProblem<Stop<Key, Data>, EdgePointResult<Key, Data>>, Expander
{
  private readonly attempt: GraphAttempt<Key, Data>;
  private expander: GraphExpander | undefined = undefined;
  private reason: GraphReason = 'no-route';
  private departures: readonly Leg[] = [];
  /** By node, the cheapest. */
  private readonly arrivals = new Map<number, Arrival>();
  private end = NONE;
  /** The one by which the end was last improved. */
  private arrival: Arrival | undefined = undefined;
  /** For `closest`: where the goals are, and the nearest node so far, or NONE for the start. */
  private targets: readonly Position[] = [];
  private closest = NONE;
  private closestDistance = Infinity;

  constructor(
    private readonly store: GraphStore<Key, Data>,
    private readonly query: GraphQuery<Key, Data, Stop<Key, Data>>,
    prepared: PreparedGraph | undefined,
  ) {
    this.attempt = new GraphAttempt(store, query, prepared);
  }

  get revision(): number {
    return this.store.log.revision;
  }

  pin(): void {
    this.attempt.pin();
  }

  catchUp(allowance: Allowance, revision: number): number | undefined {
    return this.attempt.catchUp(allowance, revision);
  }

  open(frontier: Frontier, isSnapshot: boolean): Expander | undefined {
    const { attempt, query, arrivals } = this;
    const { start, test } = query;
    attempt.look(nodeAt(attempt, start), isSnapshot);
    this.expander = undefined;
    const goals = query.goals.filter((goal) => isPresent(attempt, goal));
    const isStartLost = !isPresent(attempt, start);
    if (isStartLost || (goals.length === 0 && !test)) {
      const lost = isStartLost ? start : query.goals[0];
      this.reason =
        lost === undefined ? 'no-goal' : lost instanceof EdgePoint ? 'edge-removed' : 'node-removed';
      return undefined;
    }
    const departures = (this.departures = legsOf(attempt, start, true));
    this.listArrivals();
    const isBlocked = (goal: Stop<Key, Data>): boolean => attempt.isBlocked(nodeAt(attempt, goal));
    this.reason = !test && goals.every(isBlocked) ? 'goal-blocked' : 'no-route';
    const aims = [...arrivals.keys()].filter((node) => node !== NONE);
    const isApart = (aim: number): boolean => departures.every(({ node }) => attempt.areApart(node, aim));
    if (!test && !query.wantsClosest && !arrivals.has(NONE) && aims.every(isApart)) return undefined;

    const expander = (this.expander = attempt.open(
      frontier,
      departures[0]?.node,
      departures.length > 0 ? aims : [],
    ));
    if (test) expander.isGoal = (node) => test(attempt.view.keys[node]);
    this.end = attempt.view.arcs.nodeCount;
    this.targets = query.wantsClosest ? goals.flatMap((goal) => this.positionOf(goal) ?? []) : [];
    this.closest = NONE;
    this.closestDistance = this.distanceFrom(this.positionOf(start));
    for (const { node, cost } of departures) {
      const g = attempt.weightOf(cost, cost > 0);
      if (frontier.improves(node, g)) frontier.push(node, NONE, g, attempt.estimate?.at(node) ?? 0);
    }
    this.arrive(NONE, 0, frontier);
    return this;
  }

  expand(node: number, frontier: Frontier): boolean {
    if (node === this.end) return true;
    if (this.targets.length > 0) this.noteDistance(node, frontier);
    if (this.arrivals.has(node)) this.arrive(node, frontier.costOf(node), frontier);
    return (this.expander as GraphExpander).expand(node, frontier);
  }

  conclude(frontier: Frontier, expanded: number): EdgePointResult<Key, Data> {
    const { reason, expander, arrival } = this;
    if (expander === undefined) return { ...unreachable(reason, expanded), edges: [] };
    if (frontier.goal === this.end)
      return this.foundAt((arrival as Arrival).node, frontier, expanded, arrival);
    if (frontier.goal !== NONE) return this.foundAt(frontier.goal, frontier, expanded);
    this.store.islands.split();
    if (!this.query.wantsClosest) return { ...unreachable(reason, expanded), edges: [] };
    return { ...this.foundAt(this.closest, frontier, expanded), status: 'partial', reason };
  }

  interrupt(
    reason: Interruption,
    expanded: number,
    frontier: Frontier | undefined,
  ): EdgePointResult<Key, Data> {
    if (!frontier || !this.expander || !this.query.wantsClosest)
      return { ...exhausted(reason, expanded), edges: [] };
    return { ...this.foundAt(this.closest, frontier, expanded), status: 'exhausted', reason };
  }

  mayHaveOpened(revision: number): boolean {
    return this.store.openedAt > revision;
  }

  retrace(
    path: readonly Stop<Key, Data>[],
    expanded: number,
    original?: EdgePointResult<Key, Data>,
  ): EdgePointResult<Key, Data> | undefined {
    const { attempt } = this;
    attempt.look(nodeAt(attempt, path[0]));
    if (!path.every((stop) => isPresent(attempt, stop))) return undefined;
    const hops = path.slice(1).map((to, i) => this.hop(path[i], to, original?.edges[i]));
    const cost = hops.reduce((sum, hop) => sum + hop.cost, 0);
    if (cost === Infinity) return undefined;
    const goalIndex = this.query.goals.indexOf(path[path.length - 1]);
    const edges = hops.map(({ edge }) => edge as Edge<Key, Data>);
    return { status: 'found', path: [...path], edges, cost, expanded, ...(goalIndex >= 0 && { goalIndex }) };
  }

  /** It mends the way from the first node to the last. */
  menderFor(path: readonly Stop<Key, Data>[]): Mender<Stop<Key, Data>> | undefined {
    const network = this.attempt.currentNetwork();
    const keys = path.filter((stop): stop is Key => !(stop instanceof EdgePoint));
    if (!network.has(keys[0]) || !network.has(keys[keys.length - 1])) return undefined;
    const mender = new NetworkMender(network, keys);
    const [before, after] = [
      path.slice(0, path.indexOf(keys[0])),
      path.slice(path.indexOf(keys[0]) + keys.length),
    ];
    return {
      get path() {
        return [...before, ...mender.path, ...after];
      },
      openGap: (frontier) => mender.openGap(frontier),
      splice: (frontier) => mender.splice(frontier),
    };
  }

  placeOf(node: number): Stop<Key, Data> {
    return node === this.end ? this.query.goals[this.arrival?.goalIndex ?? 0] : this.attempt.view.keys[node];
  }

  release(): void {
    this.attempt.release();
  }

  private listArrivals(): void {
    const { attempt, arrivals } = this;
    const { start, goals } = this.query;
    arrivals.clear();
    goals.forEach((goal, goalIndex) => {
      if (!isPresent(attempt, goal)) return;
      const direct = { node: NONE, cost: directCost(attempt, start, goal) };
      for (const { node, cost } of [direct, ...legsOf(attempt, goal, false)]) {
        if (cost < (arrivals.get(node)?.cost ?? Infinity)) arrivals.set(node, { node, cost, goalIndex });
      }
    });
  }

  private arrive(node: number, here: number, frontier: Frontier): void {
    const arrival = this.arrivals.get(node);
    if (arrival === undefined) return;
    const g = here + this.attempt.weightOf(arrival.cost, arrival.cost > 0);
    if (!frontier.improves(this.end, g)) return;
    this.arrival = arrival;
    frontier.push(this.end, node, g, 0);
  }

  /** The way to a reached node, or just the start for NONE, and on by a leg to a goal if one is given. */
  private foundAt(
    last: number,
    frontier: Frontier,
    expanded: number,
    arrival?: Arrival,
  ): EdgePointResult<Key, Data> {
    const { attempt } = this;
    const { start, goals } = this.query;
    const { arcs, keys, edges: stored } = attempt.view;
    const path = [start];
    const edges: Edge<Key, Data>[] = [];
    let cost = 0;
    const go = (to: Stop<Key, Data>, edge: unknown, fare: number): void => {
      path.push(to);
      edges.push(edge as Edge<Key, Data>);
      cost += fare;
    };
    const taken = last === NONE ? [] : (this.expander as GraphExpander).arcsTo(last, frontier);
    const first = taken.length > 0 ? arcs.sourceOf(taken[0]) : last;
    const departure = this.departures.find(({ node }) => node === first);
    if (departure && start instanceof EdgePoint) go(keys[first], start.edge, departure.cost);
    for (const arc of taken) go(keys[arcs.targetOf(arc)], stored[arc >> 1], attempt.costOf(arc));
    if (arrival === undefined) return { status: 'found', path, edges, cost, expanded };
    const goal = goals[arrival.goalIndex];
    if (goal instanceof EdgePoint) go(goal, goal.edge, arrival.cost);
    return { status: 'found', path, edges, cost, expanded, goalIndex: arrival.goalIndex };
  }

  /** One step of a path as it is now; its cost is Infinity if it is not allowed. */
  private hop(from: Stop<Key, Data>, to: Stop<Key, Data>, only: unknown): { edge: unknown; cost: number } {
    const { attempt } = this;
    const by = (point: EdgePoint<Key, Data>, key: Stop<Key, Data>): number =>
      legsOf(attempt, point, point === from).find(({ node }) => node === nodeAt(attempt, key))?.cost ??
      Infinity;
    if (from instanceof EdgePoint) {
      return {
        edge: from.edge,
        cost: to instanceof EdgePoint ? directCost(attempt, from, to) : by(from, to),
      };
    }
    if (to instanceof EdgePoint) return { edge: to.edge, cost: by(to, from) };
    const arc = attempt.arcBetween(nodeAt(attempt, from), nodeAt(attempt, to), only);
    return { edge: attempt.view.edges[arc >> 1], cost: arc === NONE ? Infinity : attempt.costOf(arc) };
  }

  private positionOf(stop: Stop<Key, Data>): Position | undefined {
    return stop instanceof EdgePoint
      ? stop.position
      : this.attempt.view.positions.get(nodeAt(this.attempt, stop));
  }

  private distanceFrom(at: Position | undefined): number {
    if (at === undefined) return Infinity;
    const gapTo = ({ x, y, z = 0 }: Position): number => {
      const [dx, dy, dz] = [x - at.x, y - at.y, z - (at.z ?? 0)];
      return Math.sqrt(dx * dx + dy * dy + dz * dz);
    };
    return this.targets.reduce((least, target) => Math.min(least, gapTo(target)), Infinity);
  }

  /** Of equally near nodes, the cheapest to reach is the closest. */
  private noteDistance(node: number, frontier: Frontier): void {
    const { closest, closestDistance } = this;
    const distance = this.distanceFrom(this.attempt.view.positions.get(node));
    const isCheaper = closest !== NONE && frontier.costOf(node) < frontier.costOf(closest);
    if (distance > closestDistance || (distance === closestDistance && !isCheaper)) return;
    this.closest = node;
    this.closestDistance = distance;
  }
}
