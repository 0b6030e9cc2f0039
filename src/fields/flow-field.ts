import { checkNotNegative, checkNumber, isRecord, checkOptions, unexpected } from '../core/check.js';
import type { Network } from '../core/network.js';
import { anyNetworkOf, checkBounded, goalsOf, nodesOf, type NetworkFinder } from './arguments.js';
import type { FieldDistances } from './distances.js';
import { Field, type EndSource } from './field.js';

export interface FleeOptions {
  /**
   * How much walking it is worth to end up one unit farther from the threats. It is above 1, and by default 1.2.
   * The higher it is, the sooner a mover slips past a threat and leaves its corner.
   */
  readonly boldness?: number;
}

export interface FlowFieldOptions {
  /**
   * Places that cost more than this to get to a goal from are left out, as if they had no way. A field on an endless
   * world needs it, and throws if it spreads over more than 4 million cells.
   */
  readonly maxCost?: number;
}

/** If more than this share of the goals come or go, so much of the field changes that it is built afresh. */
const MOST_SHIFTED = 1 / 3;

/** The goals of a flow field. They are kept as places, because a graph may number its nodes anew. */
class FixedGoals<Place> implements EndSource<Place> {
  revision = 0;
  private places: Place[] = [];
  /** Those that the field's distances lead to. */
  private nodes = new Set<number>();

  network: Network<Place>;

  constructor(
    private readonly owner: NetworkFinder<Place>,
    private readonly maxCost: number,
  ) {
    this.network = anyNetworkOf(owner);
    checkBounded(this.network, 'maxCost', maxCost);
  }

  set(goals: Place | Iterable<Place>): void {
    const { network } = this;
    this.places = goalsOf(network, goals, 'goals').map((node) => network.placeOf(node));
    this.revision++;
  }

  /** Has the field built afresh. */
  forget(): void {
    this.nodes = new Set();
    this.revision++;
  }

  /** Those that are still on the map. */
  present(): Place[] {
    return this.places.filter((place) => this.network.has(place));
  }

  resolve(): ReturnType<EndSource<Place>['resolve']> {
    // A network that grows is taken anew, so that a field whose goals travel does not keep all that they have passed.
    const network = (this.network = this.owner.network);
    const { maxCost } = this;
    const nodes = (this.nodes = new Set(nodesOf(network, this.present(), 'goals')));
    return { network, ends: { nodes, maxCost, costAt: (node) => (nodes.has(node) ? 0 : Infinity) } };
  }

  shift(): { removed: number[]; added: number[] } | undefined {
    const { nodes } = this;
    if (this.network.grows) return undefined;
    const wanted = new Set(nodesOf(this.network, this.present(), 'goals'));
    const removed = [...nodes].filter((node) => !wanted.has(node));
    const added = [...wanted].filter((node) => !nodes.has(node));
    if (removed.length + added.length >= MOST_SHIFTED * nodes.size) return undefined;
    for (const node of removed) nodes.delete(node);
    for (const node of added) nodes.add(node);
    return { removed, added };
  }
}

/** The cheapest way from everywhere to the nearest of some goals. Make one with {@link flowField}. */
export class FlowField<Place> extends Field<Place> {
  private readonly goals: FixedGoals<Place>;

  /** @internal */
  constructor(
    private readonly owner: NetworkFinder<Place>,
    places: Place | Iterable<Place>,
    maxCost: number,
  ) {
    const goals = new FixedGoals(owner, maxCost);
    goals.set(places);
    super(owner, goals.network, goals);
    this.goals = goals;
  }

  /** Aims the field at other goals, in the same memory. If few of many change, only their parts are redone. */
  setGoals(goals: Place | Iterable<Place>): void {
    this.goals.set(goals);
  }

  /** Works the field out afresh. Only needed when a rule of yours, such as `canStep`, changes its answers. */
  rebuild(): void {
    this.goals.forget();
    this.update();
  }

  /**
   * Makes a field that leads away from this field's goals, the threats, and never steps on one. It follows edits
   * and `setGoals`, but by rebuilding itself.
   *
   * Its own goals are the refuges: the places from which no safer place is worth the walk. Its `distanceAt` is the
   * walk to the best refuge, plus a penalty. The penalty is `boldness` times how much nearer to a threat that
   * refuge is than the safest place.
   */
  flee(options: FleeOptions = {}): Field<Place> {
    checkOptions('The flee field', options, ['boldness']);
    const { boldness = 1.2 } = options;
    if (checkNumber('boldness', boldness) <= 1) throw unexpected('boldness', boldness, 'more than 1');
    const { goals, owner } = this;
    if (goals.network.grows) throw new TypeError('flee needs a finder on one whole map, not a WorldFinder');
    return new Field(owner, owner.network, {
      get revision() {
        return goals.revision;
      },
      resolve: () => {
        const danger = dangerOf(this.current(), boldness);
        const ends = { nodes: danger.keys(), costAt: (node: number) => danger[node] };
        return { network: owner.network.without(goals.present(), 'goals'), ends };
      },
    });
  }
}

/** By node, how much nearer to a threat it is than the farthest node, times `boldness`. */
function dangerOf<Place>({ values, source, network }: FieldDistances<Place>, boldness: number): Float64Array {
  const danger = new Float64Array(network.nodeCount);
  let farthest = 0;
  for (let node = 0; node < danger.length; node++) {
    danger[node] = values[node * source.statesPerPlace];
    if (danger[node] < Infinity) farthest = Math.max(farthest, danger[node]);
  }
  for (let node = 0; node < danger.length; node++)
    danger[node] = boldness * Math.max(0, farthest - danger[node]);
  return danger;
}

/**
 * Works out the distance and the next step from every place to the nearest goal, for any number of movers of one
 * kind. It is exact, whatever the finder's `algorithm`. A blocked goal attracts nobody until it opens.
 *
 * The field sees edits to the map and to the finder's layers without being told. The next read finds again only the
 * distances that the edits broke, and gives the same steps as a new field would. An edit that reaches much of the
 * map, such as `setCost` or adding a node to a graph, rebuilds the field.
 */
export function flowField<Place>(
  finder: NetworkFinder<Place>,
  goals: NoInfer<Place> | Iterable<NoInfer<Place>>,
  options?: FlowFieldOptions,
): FlowField<Place> {
  const { maxCost = Infinity, ...others } = options ?? {};
  if ((options !== undefined && !isRecord(options)) || Object.keys(others).length > 0)
    throw new TypeError('flowField takes no options but { maxCost }; rules and costs belong to the finder');
  return new FlowField(finder, goals, checkNotNegative('maxCost', maxCost));
}
