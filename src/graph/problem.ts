import { NONE, type Frontier } from '../core/frontier.js';
import { NetworkMender, type Mender } from '../core/mending.js';
import type { MapProblem } from '../core/query-driver.js';
import { exhausted, unreachable, type Interruption } from '../core/result.js';
import type { Allowance } from '../core/table-sync.js';
import { GraphAttempt, type GraphQuery } from './attempt.js';
import type { Edge } from './edge.js';
import { GraphEstimate } from './estimate.js';
import type { GraphExpander } from './expander.js';
import type { PreparedGraph } from './prepared.js';
import type { GraphReason, GraphResult } from './query.js';
import type { GraphStore } from './store.js';

/** One query from node to node: sets each attempt up, and builds its result. */
export class GraphProblem<Key, Data> implements MapProblem<Key, GraphResult<Key, Data>> {
  private readonly attempt: GraphAttempt<Key, Data>;
  private expander: GraphExpander | undefined = undefined;
  private start = NONE;
  private reason: GraphReason = 'no-route';

  constructor(
    private readonly store: GraphStore<Key, Data>,
    private readonly query: GraphQuery<Key, Data>,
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

  open(frontier: Frontier, isSnapshot: boolean): GraphExpander | undefined {
    const { store, query, attempt } = this;
    const start = (this.start = store.nodes.get(query.start) ?? NONE);
    attempt.look(start, isSnapshot);
    this.expander = undefined;
    const named = attempt.nodesLeft(query.goals);
    this.reason = 'node-removed';
    if (start === NONE || (named.length === 0 && query.goals.length > 0)) return undefined;

    const goals = named.filter((goal) => goal === start || !attempt.isBlocked(goal));
    if (goals.length > 0 || query.test) this.reason = 'no-route';
    else this.reason = named.length > 0 ? 'goal-blocked' : 'no-goal';
    // Islands depend on what was asked before, so they may spare a search but must never steer one.
    const isHopeless = !query.test && goals.every((goal) => attempt.areApart(start, goal));
    if (isHopeless && (!query.wantsClosest || named.length === 0)) return undefined;

    // A search for the closest approach may run out of budget, so it aims even at goals it cannot reach.
    const expander = (this.expander = attempt.open(frontier, start, goals.length > 0 ? goals : named));
    const { view, tables, estimate } = attempt;
    if (goals.length === 1) expander.goal = goals[0];
    else expander.isGoal = this.goalTest(goals);
    if (query.wantsClosest) expander.approach(new GraphEstimate(view, start, named, 1, undefined, 0), start);
    else if (tables && goals.length === 1 && !expander.costOf) expander.skipChains(tables.chains, start);
    frontier.push(start, NONE, 0, estimate?.at(start) ?? 0);
    return expander;
  }

  conclude(frontier: Frontier, expanded: number): GraphResult<Key, Data> {
    const { reason, expander } = this;
    if (expander !== undefined && frontier.goal !== NONE) {
      // In any but a finished exact search, g is a count, or may lag behind its parent's.
      const cost = this.attempt.isExact ? frontier.costOf(frontier.goal) : undefined;
      return this.found(expander.arcsTo(frontier.goal, frontier), expanded, cost);
    }
    // The search has just paid for a flood. Splitting the islands spares the next one that.
    if (expander !== undefined) this.store.islands.split();
    if (expander === undefined || !this.query.wantsClosest)
      return { ...unreachable(reason, expanded), edges: [] };
    return {
      ...this.found(expander.arcsTo(expander.closest, frontier), expanded),
      status: 'partial',
      reason,
    };
  }

  interrupt(reason: Interruption, expanded: number, frontier: Frontier | undefined): GraphResult<Key, Data> {
    const { expander } = this;
    if (!frontier || !expander || !this.query.wantsClosest)
      return { ...exhausted(reason, expanded), edges: [] };
    return {
      ...this.found(expander.arcsTo(expander.closest, frontier), expanded),
      status: 'exhausted',
      reason,
    };
  }

  mayHaveOpened(revision: number): boolean {
    return this.store.openedAt > revision;
  }

  retrace(
    path: readonly Key[],
    expanded: number,
    original?: GraphResult<Key, Data>,
  ): GraphResult<Key, Data> | undefined {
    const { attempt } = this;
    const nodes = attempt.nodesLeft(path);
    if (nodes.length < path.length) return undefined;
    attempt.look((this.start = nodes[0]));
    const taken = nodes.slice(1).map((next, i) => attempt.arcBetween(nodes[i], next, original?.edges[i]));
    return taken.includes(NONE) ? undefined : this.found(taken, expanded);
  }

  menderFor(path: readonly Key[]): Mender<Key> | undefined {
    const network = this.attempt.currentNetwork();
    return network.has(path[0]) && network.has(path[path.length - 1])
      ? new NetworkMender(network, path)
      : undefined;
  }

  placeOf(node: number): Key {
    return this.attempt.view.keys[node];
  }

  release(): void {
    this.attempt.release();
  }

  private goalTest(goals: readonly number[]): (node: number) => boolean {
    const { test } = this.query;
    if (test) return (node) => test(this.placeOf(node));
    const set = new Set(goals);
    return (node) => set.has(node);
  }

  private found(taken: readonly number[], expanded: number, knownCost?: number): GraphResult<Key, Data> {
    const { arcs, keys, edges: stored } = this.attempt.view;
    const path = [keys[this.start]];
    const edges: GraphResult<Key, Data>['edges'] = [];
    for (const arc of taken) {
      path.push(keys[arcs.targetOf(arc)]);
      edges.push(stored[arc >> 1] as Edge<Key, Data>);
    }
    const cost = knownCost ?? taken.reduce((sum, arc) => sum + this.attempt.costOf(arc), 0);
    const goalIndex = this.query.goals.indexOf(path[taken.length]);
    if (goalIndex < 0) return { status: 'found', path, edges, cost, expanded };
    return { status: 'found', path, edges, cost, expanded, goalIndex };
  }
}
