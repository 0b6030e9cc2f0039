import { PixelLayout } from '../cells/geometry/pixel-layout.js';
import {
  checkBudget,
  checkFunction,
  checkInteger,
  checkNoOptions,
  checkNumber,
  checkOptions,
  checkPoint,
  checkPositive,
  unexpected,
} from '../core/check.js';
import type { Point, Point3 } from '../geometry/point.js';
import type { Polygon } from '../geometry/polygon.js';
import type { Segment } from '../geometry/segment.js';
import { AGENT_OPTIONS, checkLimit, type AgentOptions } from './agent-options.js';
import { Agent } from './agent.js';
import { debugShapesOf, type DebugOptions, type DebugShape } from './debug-shapes.js';
import { AgentBody } from './model/body.js';
import { CrowdState, type CrowdMember, type EventsAbout, type RulesAbout } from './model/crowd-state.js';
import { Archive } from './saving/archive.js';
import type { CrowdSnapshot } from './saving/format.js';
import { Simulation } from './simulation.js';
import type { Behaviour } from './steering/behaviour.js';
import type { Weighted } from './steering/combine.js';
import { send, surround } from './steering/group-orders.js';
import { createSurface, type AgentFinder } from './surfaces/create-surface.js';
import { areOnOtherFloors, checkAgentPoint, planOf, type AgentPoint } from './surfaces/floors.js';
import { SurfaceRegister } from './surfaces/register.js';
import { distanceOver } from './surfaces/seam.js';
import type { Surface } from './surfaces/surface.js';
import { checkFormation, type Formation } from './travel/shapes.js';

export interface CrowdOptions<Data = unknown> extends RulesAbout<Agent<Data>> {
  /**
   * Gives the agents their paths and their walls. Without one, they move on an endless plane. On a staggered grid, as
   * on hexes, neighbouring cells are one step apart. On a graph, an agent joins the edge that is nearest to it.
   */
  readonly finder?: AgentFinder;
  /** Where the cells of a grid or a world lie, for working in pixels. By default a step between cells is as long as the grid says. */
  readonly layout?: PixelLayout;
  /** Segments and polygons to keep out of, for a crowd with no finder or on a graph. */
  readonly walls?: readonly (Segment | Polygon)[];
  /** For `wander`, and for breaking jams. The default is 1. */
  readonly seed?: number;
  /** The seconds that the simulation advances at a time, whatever the frame rate. The default is 1/60. */
  readonly tick?: number;
  /** How many seconds ahead agents avoid each other. The default is 1, or 8 ticks if that is more. */
  readonly horizon?: number;
  /** The most seconds that one `step` simulates; the rest is dropped. The default is 3,600 ticks. */
  readonly maxFrame?: number;
  /**
   * The work that one tick may spend on searches and on plans for jams, counted in cells of a plain A*. Longer work
   * goes on in the next tick. The default is 20,000.
   */
  readonly searchBudget?: number;
}

/** What a crowd reports, by the name that `on` takes. */
// eslint-disable-next-line @typescript-eslint/no-empty-object-type -- The reference lists an interface's members.
export interface CrowdEvents<Data = unknown> extends EventsAbout<Agent<Data>> {}

export interface SendOptions<Data = unknown> {
  /** A behaviour to blend with each member's trip, such as `[flee(enemies, { within: 9 }), 2]`. */
  readonly alongside?: Behaviour<Data> | Weighted<Data>;
  /** The distance between neighbours' centres. The default is 2.6 times the largest radius. */
  readonly spacing?: number;
  /** A shape to hold on the way, at the pace of the slowest. Without one, each hurries to its place. */
  readonly formation?: Formation;
  /** The way that the formation faces at the end. The default is from where the group is towards the point. */
  readonly facing?: number;
}

export interface SurroundOptions<Data = unknown> extends Pick<SendOptions<Data>, 'alongside' | 'spacing'> {
  /** The radius of the ring. By default they all but touch the target. Those who do not fit make a wider one. */
  readonly within?: number;
}

const OPTIONS = [
  'finder',
  'layout',
  'walls',
  'seed',
  'tick',
  'horizon',
  'maxFrame',
  'searchBudget',
  'canPush',
  'crossing',
];

/**
 * Agents that move in real time. It owns no clock: call {@link Crowd.step} from your game's loop.
 *
 * - Agents that start apart never overlap, unless a link, a teleport or a new wall puts one on another. To keep to
 *   that, one may step sideways, or brake harder than its `acceleration`.
 * - An agent that a new building lands on walks out on its own side of any older wall. On a world, it looks up to 128
 *   cells away, and must keep within 250 million cells of (0, 0).
 * - On a mesh, many agents whose own goals lie less than three radii apart may jostle for a long time. `send` gives a
 *   group places that its members can trade.
 * - A formation breaks up at a link, and forms again at its goal. A graph's edges are all walked: none is a link.
 * - Where the finder allows a diagonal step between two walls, the agent slips through, and its circle overlaps both.
 */
export class Crowd<Data = unknown> {
  /** @internal */
  readonly simulation: Simulation<Data>;
  private readonly state: CrowdState;
  private readonly archive: Archive<Data>;

  constructor(options: CrowdOptions<Data> = {}) {
    checkOptions('The crowd', options, OPTIONS);
    const { finder, layout, walls, seed = 1, tick = 1 / 60, searchBudget = 20_000 } = options;
    const { horizon = Math.max(1, 8 * tick), maxFrame = 3600 * tick } = options;
    if (layout !== undefined && !(layout instanceof PixelLayout))
      throw unexpected('layout', layout, 'a PixelLayout');
    const rules = {
      canPush: checkFunction('canPush', options.canPush),
      crossing: checkFunction('crossing', options.crossing),
    };
    this.state = new CrowdState(checkPositive('tick', tick), rules as RulesAbout<CrowdMember>);
    this.state.shared.seed = checkInteger('seed', seed, -(2 ** 31), 2 ** 32 - 1);
    const limits = {
      maxFrame: checkLimit('maxFrame', maxFrame),
      horizon: checkPositive('horizon', horizon),
      searchBudget: checkBudget('searchBudget', checkLimit('searchBudget', searchBudget)),
    };
    const surfaces = new SurfaceRegister(finder, (own) =>
      createSurface(own, layout, own === finder || (own && 'graph' in Object(own)) ? walls : undefined),
    );
    this.simulation = new Simulation(this.state, surfaces, limits);
    this.archive = new Archive(this.simulation);
  }

  /** In the order in which they were added. Agents may be removed while it is being looped over. */
  get agents(): readonly Agent<Data>[] {
    return this.simulation.roster();
  }

  /** The seconds simulated so far. */
  get time(): number {
    return (this.state.ticks - this.state.lag) * this.state.tick;
  }

  /** Adds an agent with no orders. One that is put inside a wall of a grid or mesh walks out to open ground. */
  add(options: AgentOptions<Data>): Agent<Data> {
    checkOptions('The agent', options, AGENT_OPTIONS);
    const { state, simulation } = this;
    const { surfaces } = simulation;
    const surface = options.finder === undefined ? surfaces.main : surfaces.of(options.finder);
    surfaces.hold(surface);
    try {
      const agent = new Agent(new AgentBody(state.shared.nextId, state, surface), state, options);
      state.shared.nextId++;
      simulation.add(agent);
      return agent;
    } finally {
      surfaces.release(surface);
    }
  }

  /** Safe at any time, also in an event handler, and also twice. The agent gets no further events. */
  remove(agent: Agent<Data>): void {
    this.simulation.remove(this.own('agent', agent));
    this.archive.keep(agent);
  }

  /** Advances by this many seconds, and calls the handlers of what happens meanwhile. */
  step(seconds: number): void {
    this.simulation.advance(checkNumber('The time step', seconds, 0));
  }

  /** Calls `handler` after each tick in which the event happens. It may change anything. Gives a function that unsubscribes. */
  on<Kind extends keyof CrowdEvents>(
    kind: Kind,
    handler: (event: CrowdEvents<Data>[Kind]) => void,
  ): () => void {
    return this.state.events.on(kind, handler as (event: unknown) => void);
  }

  /**
   * Sends each of a group to its own place around a point, on that side of any wall, by one search. Gives
   * the places. Members trade them on the way, so that latecomers need not push through, unless the formation is
   * a list of your own points.
   */
  send(group: Iterable<Agent<Data>>, point: AgentPoint, options: SendOptions<Data> = {}): AgentPoint[] {
    const given = this.ownAll(group);
    const centre = checkAgentPoint('point', point);
    checkOptions('send', options, ['spacing', 'alongside', 'formation', 'facing']);
    const agents = [...new Set(given)].filter((agent) => !agent.isRemoved);
    const formation = checkFormation(options.formation, given.length);
    const order = {
      spacing: spacingOf(agents, options),
      alongside: options.alongside,
      formation: Array.isArray(formation)
        ? agents.map((agent) => formation[given.indexOf(agent)])
        : formation,
      facing: options.facing === undefined ? undefined : checkNumber('facing', options.facing),
    };
    const places =
      agents.length > 0 ? send(agents, planOf(agents[0].body.surface, 'point', centre), order) : [];
    const placeOf = new Map(agents.map((agent, i) => [agent, places[i]]));
    return given.map((agent) => ({ ...(placeOf.get(agent) ?? centre) }));
  }

  /** Sends a group to stand evenly round a target, and to keep round it as it moves. */
  surround(group: Iterable<Agent<Data>>, target: AgentPoint, options: SurroundOptions<Data> = {}): void {
    const agents = [...new Set(this.ownAll(group))].filter((agent) => !agent.isRemoved && agent !== target);
    checkPoint('target', target);
    checkOptions('surround', options, ['spacing', 'alongside', 'within']);
    const within = options.within === undefined ? undefined : checkPositive('within', options.within);
    const order = { spacing: spacingOf(agents, options), alongside: options.alongside, within };
    if (agents.length > 0) surround(agents, target, order);
  }

  /** The agents whose centres are within a distance of a point, nearest first. */
  near(point: AgentPoint, range: number): Agent<Data>[] {
    const { main } = this.simulation.surfaces;
    const centre = planOf(main, 'point', checkAgentPoint('point', point));
    const away = (agent: Agent<Data>): number => {
      const { surface } = agent.body;
      if (areOnOtherFloors(surface, centre, agent.body)) return Infinity;
      return distanceOver(surface.seam, centre, planOf(surface, 'agent', agent));
    };
    checkNumber('range', range, 0);
    return this.agents.filter((agent) => away(agent) <= range).sort((a, b) => away(a) - away(b));
  }

  /** The agent with this id, unless it has been removed. */
  get(id: number): Agent<Data> | undefined {
    return this.state.members.get(id) as Agent<Data> | undefined;
  }

  /**
   * Gives a name to something of yours that orders refer to, so that a snapshot can: a target that moves, a flow
   * field, a finder, or a behaviour or a condition of your own. Give it the same name before `restore`. Its own state
   * is yours to save. A point or a list that is not registered is saved as a copy.
   */
  register<Thing extends object>(name: string, thing: Thing, ...extra: []): Thing {
    checkNoOptions('register', extra);
    if (typeof name !== 'string') throw unexpected('name', name, 'a string');
    if (Object(thing) !== thing) throw unexpected('thing', thing, 'an object or a function');
    this.archive.names.set(name, thing);
    return thing;
  }

  /** Forgets a name, as for a target that is gone for good. */
  unregister(name: string): void {
    this.archive.names.delete(name);
  }

  /** The whole run as plain data that survives JSON. It holds neither the map nor the options. */
  snapshot(...extra: []): CrowdSnapshot {
    checkNoOptions('snapshot', extra);
    return this.archive.save();
  }

  /**
   * Goes on from a snapshot, bit for bit, in this crowd or in another with the same options. Put the map back first.
   * If it throws, nothing has changed.
   *
   * In the same crowd your `Agent` objects stay good: those removed since come back, and those added since are
   * removed. Fields of `data` that are plain or registered are restored, and any other is left as it is.
   */
  restore(saved: CrowdSnapshot, ...extra: []): void {
    checkNoOptions('restore', extra);
    this.archive.load(saved);
  }

  /** Lines and circles that show what the agents are doing, for any renderer. */
  debugShapes(options: DebugOptions<Data> = {}): DebugShape[] {
    checkOptions('debugShapes', options, ['agents', 'kinds']);
    const agents = options.agents === undefined ? this.agents : this.ownAll(options.agents, 'agents');
    return debugShapesOf(this.agents, agents, options.kinds);
  }

  /** The middle of a cell of the crowd's grid or world, as a position for agents. It has a `z` only on a world. */
  centreOf(cell: Point3): Point3;
  centreOf(cell: Point): Point;
  centreOf(cell: AgentPoint): AgentPoint {
    return this.tiles().centreOf(cell);
  }

  /** The cell under a position, such as an agent's. It may lie outside the grid. It has a `z` only on a world. */
  cellAt(point: Point3): Point3;
  cellAt(point: Point): Point;
  cellAt(point: AgentPoint): AgentPoint {
    return this.tiles().cellAt(checkAgentPoint('point', point));
  }

  private tiles(): NonNullable<Surface['tiles']> {
    const { tiles } = this.simulation.surfaces.main;
    if (tiles) return tiles;
    throw new TypeError(
      'The crowd has no cells: its finder is not a GridFinder, a HexFinder or a WorldFinder',
    );
  }

  private own(name: string, agent: Agent<Data>): Agent<Data> {
    if (agent instanceof Agent && agent.crowd === this.state) return agent;
    throw unexpected(name, agent, 'an agent of this crowd');
  }

  private ownAll(group: Iterable<Agent<Data>>, name = 'group'): Agent<Data>[] {
    if (typeof group?.[Symbol.iterator] !== 'function') throw unexpected(name, group, 'an array of agents');
    return Array.from(group, (agent, i) => this.own(`${name}[${i}]`, agent));
  }
}

function spacingOf(agents: readonly { radius: number }[], { spacing }: { spacing?: number }): number {
  if (spacing !== undefined) return checkPositive('spacing', spacing);
  return 2.6 * agents.reduce((most, { radius }) => Math.max(most, radius), 0);
}
