import { checkFlag, checkInteger, checkNoOptions, checkOptions, checkPositive } from '../../core/check.js';
import { TOLERANCE } from '../../core/frontier.js';
import type { Finder } from '../../core/network.js';
import type { PathResult } from '../../core/result.js';
import type { SearchOptions } from '../../core/search.js';
import { endsMove, type Zone } from '../../core/zones.js';
import { networkOf, nodesOf, type Hindrances, type NetworkFinder } from '../../fields/arguments.js';
import { pathCost } from '../../paths/validity.js';
import { holdupsOf, type Holdup } from './holdups.js';
import { waiting, type Intent, type Turn, type TurnTaker } from './intent.js';
import { TurnContext } from './turn-context.js';

/** A finder that takes several goals, blockers and zones, as those on grids, hexes and graphs do. */
export interface BlockableFinder<Place> extends Finder<Place> {
  find(
    from: Place,
    to: Place | readonly Place[],
    options?: SearchOptions & Hindrances<Place>,
  ): PathResult<Place>;
}

/** Options of a {@link TurnMover}. */
export interface TurnMoverOptions {
  /** What a unit may spend in a turn, in the finder's costs, turn costs included. The default is 1. */
  readonly movePoints?: number;
  /**
   * Whether cost layers use up move points. By default they only steer the route, as traffic or danger should. Set
   * it for a layer that should slow units too, such as mud. `reachable` always counts layers.
   */
  readonly paysForLayers?: boolean;
  /**
   * For how many turns a unit in the way may stand still before the mover takes a long way round it. The default is
   * 2. The mover waits one turn more for each unit that is queued beyond that one.
   *
   * The finder keeps the count by the cell that a unit stands on, and each `decide` that waits adds a turn to it.
   * With 0 the mover goes round at once and keeps no count, so no decision depends on an earlier one.
   */
  readonly patience?: number;
}

/** The nodes after the start, and what the finder says that they cost. */
interface PlannedRoute {
  readonly nodes: readonly number[];
  readonly cost: number;
}

/** A wait is reckoned to last this many turns longer than it has so far. A shorter detour is taken at once. */
const EXPECTED_WAIT = 2;

/** Takes the cheapest route as far as its move points go. It follows units that are moving on, and goes round others. */
export class TurnMover<Place> implements TurnTaker<Place> {
  readonly movePoints: number;
  readonly paysForLayers: boolean;
  readonly patience: number;

  constructor(
    readonly finder: NetworkFinder<Place> & BlockableFinder<NoInfer<Place>>,
    options: TurnMoverOptions = {},
  ) {
    networkOf(finder);
    checkOptions('The mover', options, ['movePoints', 'paysForLayers', 'patience']);
    const { movePoints = 1, patience = 2 } = options;
    this.movePoints = checkPositive('movePoints', movePoints);
    this.paysForLayers = checkFlag('paysForLayers', options.paysForLayers);
    this.patience = checkInteger('patience', patience, 0);
  }

  /** What a unit at `from` should do to reach `goal`. It changes nothing but its count of how long the unit waits. */
  decide<Target extends Place = Place>(
    from: Place,
    goal: Place,
    turn: Turn<Place, Target> = {},
  ): Intent<Place, Target> {
    const { network } = this.finder;
    const end = network.nodeOf(goal, 'goal');
    const context = new TurnContext(network, from, goal, turn);
    // A unit on the goal is one to walk up to.
    const inTheWay = context.blockers.filter(
      (blocker) => !network.covering([blocker], 'blockers').includes(end),
    );
    const direct = context.arrival || context.ends.length === 0 ? undefined : this.plan(context, turn, []);
    const { route, holdup } = direct ? this.weigh(context, turn, direct, inTheWay) : {};
    const intent = context.arrival ?? (route ? context.follow(route.nodes, this) : waiting('unreachable'));
    if (this.patience > 0 && !(intent.type === 'wait' && intent.reason === 'no-points')) {
      const trail = intent.type === 'move' ? nodesOf(network, intent.path, 'path') : [context.start];
      holdupsOf(this.finder).leave(trail, holdup);
    }
    return intent;
  }

  /** Chooses between the direct route and the way round the units on it. If they close every way, it queues. */
  private weigh(
    context: TurnContext<Place, Place>,
    turn: Turn<Place, Place>,
    direct: PlannedRoute,
    inTheWay: readonly Place[],
  ): { route?: PlannedRoute; holdup?: Holdup } {
    const obstacle = inTheWay.length > 0 ? context.obstacleOn(direct.nodes, inTheWay) : undefined;
    if (obstacle === undefined) return { route: direct };
    const round = this.plan(context, turn, inTheWay);
    if (this.patience === 0 || (round && round.cost * TOLERANCE <= direct.cost))
      return { route: round ?? direct };
    const holdups = holdupsOf(this.finder);
    const holdup = context.among(inTheWay, (view) =>
      holdups.next(context.start, direct.nodes, obstacle, view),
    );
    if (round === undefined) return { route: direct, holdup };
    // A gap takes a turn to pass each unit of a queue.
    const hasPatience = !holdup.isRounding && holdup.turns < this.patience + holdup.queue - 1;
    const wait = (holdup.turns + EXPECTED_WAIT) * this.movePoints;
    if (hasPatience && direct.cost + wait < round.cost * TOLERANCE) return { route: direct, holdup };
    return { route: round, holdup: { ...holdup, isRounding: true } };
  }

  /** The cheapest route round some blockers; undefined if there is none. */
  private plan(
    context: TurnContext<Place, Place>,
    { heading, diagonalsTaken }: Turn<Place, Place>,
    blockers: readonly Place[],
  ): PlannedRoute | undefined {
    const finder: BlockableFinder<Place> = this.finder;
    const { network } = context;
    const ends = context.ends.map((node) => network.placeOf(node));
    const query = { blockers, ...this.zonesOf(context), ...(heading !== undefined && { heading }) };
    const find = (more: object): PlannedRoute | undefined => {
      const { status, path, cost } = finder.find(network.placeOf(context.start), ends, { ...query, ...more });
      return status === 'found' ? { nodes: nodesOf(network, path.slice(1), 'path'), cost } : undefined;
    };
    if (!network.alternatesDiagonals) return find({});
    const route = find({ diagonalsTaken });
    if (route === undefined || diagonalsTaken !== undefined) return route;
    // A route may take a cheap diagonal only to change the count. If the count begins anew each turn, a unit could do
    // that for ever. So each move must leave less to pay than either count would from here.
    const odd = find({ diagonalsTaken: 1 }) as PlannedRoute;
    const move = odd.cost < route.cost * TOLERANCE ? context.follow(route.nodes, this) : undefined;
    const left = move?.type === 'move' ? route.cost - pathCost(finder, move.path, query) : -Infinity;
    return left < odd.cost * TOLERANCE ? route : odd;
  }

  /** A route may lead through a place that ends a move, over two turns. It counts the points that may be lost there. */
  private zonesOf({ zones, network }: TurnContext<Place, Place>): { zones?: Zone<Place>[] } {
    if (zones.length === 0) return {};
    const stops = zones.filter(endsMove).flatMap(({ places }) => [...places]);
    const tolls = zones.map(({ places, leaveCost = 0 }) => ({ places, leaveCost }));
    return {
      zones: [...tolls, { places: stops, leaveCost: Math.max(0, this.movePoints - network.bucketWidth) }],
    };
  }
}

/** The cells that a unit covers when it stands at `place`: how to list a large one among blockers or targets. */
export function bodyAt<Place>(finder: NetworkFinder<Place>, place: NoInfer<Place>, ...extra: []): Place[] {
  checkNoOptions('bodyAt', extra);
  const network = networkOf(finder);
  const anchor = network.nodeOf(place, 'place');
  return (network.footprint?.(anchor) ?? [anchor]).map((node) => network.placeOf(node));
}
