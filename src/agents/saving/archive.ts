import { show } from '../../core/check.js';
import { Agent, journeysOf } from '../agent.js';
import { AgentBody } from '../model/body.js';
import { Shared } from '../model/crowd-state.js';
import { Journey } from '../model/journey.js';
import type { Simulation } from '../simulation.js';
import type { Behaviour } from '../steering/behaviour.js';
import type { AgentFinder } from '../surfaces/create-surface.js';
import { placeOf, type AgentPoint } from '../surfaces/floors.js';
import { SurfaceRegister } from '../surfaces/register.js';
import type { RegionState, Surface } from '../surfaces/surface.js';
import { finishSearch } from '../travel/searching.js';
import { seal, unseal, type CrowdSnapshot, type Fields, type Json } from './format.js';
import { Reader } from './reader.js';
import { isPlain, Writer } from './writer.js';

type SavedAgent = {
  id: number;
  surface: number;
  body: Fields;
  states: Fields[];
  shape?: Json;
  data?: Json;
  behaviour?: Json;
  target?: Json;
};

type SavedRun = {
  options: Fields;
  ticks: number;
  lag: number;
  state: Fields;
  /** The past is that of a map that has been edited since the latest tick. */
  surfaces: { finder: Json; past?: Json; regions?: RegionState }[];
  agents: SavedAgent[];
  shared: Json[];
};

/** An object that the game may hold, and what is to be copied into it once nothing can fail. */
type DataToCopy = Map<Record<string, unknown>, Record<string, unknown>>;

/** A body's fields that are given to it, worked out from the others, or saved apart. */
const NOT_STATE = ['id', 'clock', 'surface', 'lastPatch', 'journeys', 'target'];

function originOf(surface: Surface): AgentPoint {
  return placeOf(surface, { x: 0, y: 0 });
}

/** Makes one plain object hold what another does, beside the fields that it keeps. */
function overwrite(
  target: Record<string, unknown>,
  source: Record<string, unknown>,
  keeps?: (key: string) => boolean,
): void {
  for (const key in target) if (!(key in source) && !keeps?.(key)) Reflect.deleteProperty(target, key);
  Object.assign(target, source);
}

/** Takes and restores a crowd's snapshots. */
export class Archive<Data> {
  readonly names = new Map<string, object>();
  /** Removed agents that a snapshot may bring back, for as long as the game holds them. */
  private readonly removed = new Map<number, WeakRef<Agent<Data>>>();
  /** No snapshot has an agent with this id or a higher one. */
  private unsavedFrom = 0;

  constructor(private readonly simulation: Simulation<Data>) {}

  keep(agent: Agent<Data>): void {
    if (agent.id < this.unsavedFrom) this.removed.set(agent.id, new WeakRef(agent));
  }

  save(): CrowdSnapshot {
    const { simulation } = this;
    const { state, surfaces } = simulation;
    if (simulation.isMidTick)
      throw new TypeError('snapshot() was called from a behaviour; call it between steps, or from a handler');
    const agents = simulation.roster();
    const writer = new Writer(state, this.names);
    const blanks = { body: new AgentBody(0, state, surfaces.main), journey: new Journey({}) };
    for (const { id, orders } of agents) {
      orders?.states.forEach(
        (item, index) => item instanceof Journey && writer.journeys.set(item, { $: 'journey', id, index }),
      );
    }
    finishSearch(state);
    const run: SavedRun = {
      options: writer.fieldsOf(this.options),
      ticks: state.ticks,
      lag: state.lag,
      state: writer.fieldsOf(state.shared),
      surfaces: surfaces.entries.map(({ finder, surface, revision }, index) => {
        writer.subject = `Agent ${agents.find(({ body }) => body.surface === surface)?.id}`;
        surface.refresh?.();
        return {
          finder: index > 0 ? writer.write(finder) : null,
          ...(surface.regions && { regions: surface.regions }),
          ...(revision !== surface.revision && { past: writer.write(surface.past) }),
        };
      }),
      agents: agents.map((agent) => this.saveAgent(agent, writer, blanks)),
      shared: writer.shared,
    };
    this.unsavedFrom = Math.max(this.unsavedFrom, state.shared.nextId);
    for (const [id, agent] of this.removed) if (agent.deref() === undefined) this.removed.delete(id);
    return seal(run);
  }

  load(saved: CrowdSnapshot): void {
    const { simulation } = this;
    const { state } = simulation;
    if (simulation.isRunning)
      throw new TypeError('restore() was called during a step, from a handler or a behaviour');
    const run = unseal(saved) as SavedRun;
    const agents = new Map<number, Agent<Data>>();
    const surfaces = new SurfaceRegister(simulation.surfaces.entries[0].finder, (finder) => {
      const known = simulation.surfaces.entries.find((entry) => entry.finder === finder);
      return known?.surface ?? simulation.surfaces.create(finder);
    });
    const gone = new Agent<Data>(new AgentBody(-1, state, surfaces.main), state, originOf(surfaces.main));
    gone.body.isRemoved = true;
    const reader = new Reader(run.shared, {
      names: this.names,
      agentOf: (id) => agents.get(id) ?? gone,
      links: () => surfaces.entries.flatMap(({ surface }) => surface.links ?? []),
    });
    this.checkOptions(reader.read(run.options) as Record<string, number>);
    for (const { finder } of run.surfaces.slice(1)) surfaces.of(reader.read(finder) as AgentFinder);

    // The old bodies and orders are left whole, so that all can be put back if a behaviour throws.
    const before = new Map<Agent<Data>, Partial<Agent<Data>>>();
    const { shared } = state;
    const data: DataToCopy = new Map();
    state.shared = new Shared();
    try {
      for (const { id, surface } of run.agents) {
        const body = new AgentBody(id, state, surfaces.entries[surface].surface);
        const known = (state.members.get(id) as Agent<Data> | undefined) ?? this.removed.get(id)?.deref();
        const agent =
          known ?? new Agent<Data>(new AgentBody(id, state, body.surface), state, originOf(body.surface));
        before.set(agent, { body: agent.body, orders: agent.orders, shape: agent.shape, data: agent.data });
        agents.set(id, Object.assign(agent, { body, orders: undefined }));
        surfaces.hold(body.surface);
      }
      for (const entry of run.agents)
        this.loadAgent(agents.get(entry.id) as Agent<Data>, entry, reader, data);
      reader.fill(state.shared, run.state);
    } catch (error) {
      for (const [agent, fields] of before) Object.assign(agent, fields);
      state.shared = shared;
      throw error;
    }

    shared.searches.job?.search?.cancel();
    const writer = new Writer(state, this.names);
    for (const [own, value] of data) overwrite(own, value, (key) => !writer.field(own, key));
    this.unsavedFrom = Math.max(this.unsavedFrom, state.shared.nextId);
    for (const agent of simulation.roster()) {
      if (agents.get(agent.id) === agent) continue;
      Object.assign(agent.body, { isRemoved: true, knot: undefined, ride: undefined });
      agent.stop();
      this.keep(agent);
    }
    this.commit(run, [...agents.values()], surfaces, reader);
  }

  /** Those that change a run. */
  private get options(): Record<string, number> {
    const { state, options } = this.simulation;
    return { tick: state.tick, horizon: options.horizon, searchBudget: options.searchBudget };
  }

  private checkOptions(saved: Record<string, number>): void {
    for (const [name, value] of Object.entries(this.options)) {
      if (saved[name] !== value)
        throw new RangeError(
          `The snapshot is of a crowd whose ${name} is ${show(saved[name])}, but this one's is ${value}`,
        );
    }
  }

  private saveAgent(
    agent: Agent<Data>,
    writer: Writer,
    blanks: { body: AgentBody; journey: Journey },
  ): SavedAgent {
    const { id, body, orders, shape } = agent;
    writer.subject = `Agent ${id}`;
    if (orders?.hasLateState)
      throw writer.refusal(
        'has a behaviour that began another after it had itself begun',
        'Begin them all at once',
      );
    const data = agent.data === undefined ? undefined : writer.data(agent.data);
    return {
      id,
      surface: this.simulation.surfaces.indexOf(body.surface),
      body: writer.fieldsOf(body, blanks.body, NOT_STATE),
      states: (orders?.states ?? []).map((item) =>
        item instanceof Journey ? writer.fieldsOf(item, blanks.journey, ['order']) : writer.fieldsOf(item),
      ),
      ...(orders && { behaviour: writer.write(orders.behaviour) }),
      ...(shape && { shape: writer.write(shape) }),
      ...(body.target && { target: writer.target(body.target) }),
      ...(data !== undefined && { data }),
    };
  }

  private loadAgent(agent: Agent<Data>, saved: SavedAgent, reader: Reader<Data>, data: DataToCopy): void {
    const { body } = agent;
    const value = saved.data === undefined ? agent.data : reader.read(saved.data);
    const isNamed = isPlain(saved.data) && saved.data.$ === 'registered';
    if (
      value !== agent.data &&
      isPlain(value) &&
      isPlain(agent.data) &&
      !isNamed &&
      !Object.isFrozen(agent.data)
    )
      data.set(agent.data, value);
    else agent.data = value as Data;
    Object.assign(agent, { shape: saved.shape && reader.read(saved.shape) });
    // A behaviour may read the body as it begins, and the body refers to the behaviour's journeys.
    reader.fill(body, saved.body);
    const { view } = body;
    agent.orders = saved.behaviour ? agent.begin(reader.read(saved.behaviour) as Behaviour<Data>) : undefined;
    const states = agent.orders?.states ?? [];
    if (states.length !== saved.states.length)
      throw new RangeError(
        `The behaviour of agent ${agent.id} remembers ${states.length} things, but it did ${saved.states.length} when it was saved`,
      );
    states.forEach((item, i) => {
      if (item instanceof Journey) reader.fill(Object.assign(item, new Journey(item.order)), saved.states[i]);
      else overwrite(item as Record<string, unknown>, reader.fill({}, saved.states[i]));
    });
    body.view = view;
    body.journeys = journeysOf(agent.orders);
    body.journey = saved.body.journey ? (reader.read(saved.body.journey) as Journey) : undefined;
    body.target = saved.target ? (reader.read(saved.target) as Agent<Data>) : undefined;
  }

  private commit(
    run: SavedRun,
    agents: Agent<Data>[],
    surfaces: SurfaceRegister,
    reader: Reader<Data>,
  ): void {
    const { simulation } = this;
    const { state } = simulation;
    surfaces.refresh();
    surfaces.entries.forEach((entry, i) => {
      const { past, regions = 'exact' } = run.surfaces[i];
      entry.surface.forgetPast?.();
      if (entry.surface.regions) entry.surface.regions = regions;
      if (past === undefined) return;
      entry.surface.past = reader.read(past);
      entry.revision = NaN;
    });
    simulation.surfaces.entries.splice(0, Infinity, ...surfaces.entries);
    simulation.setRoster(agents);
    state.members = new Map(agents.map((agent) => [agent.id, agent]));
    state.events.clear();
    state.ticks = run.ticks;
    state.lag = 0;
    for (const observer of simulation.observers) observer.afterRestore();
    state.lag = run.lag;
  }
}
