import { flowField, type FlowField, type Point } from 'pathwright';
import { Crowd, StepPlanner, type Agent } from 'pathwright/agents';
import type { GridGeometry } from '../level/geometry.js';
import { isSamePoint } from '../level/level-data.js';
import type { TileFinder } from './synced-level.js';

/** An agent, as it is sent to be moved. */
export interface AgentState {
  /** In level pixels. */
  readonly pixel: Point;
  /** The cells of which it heads for the nearest by path. */
  readonly goals: readonly Point[];
}

/** One that has come to rest against others at a goal that they share has arrived. A crowded one keeps trying. */
export type AgentStatus = 'moving' | 'arrived' | 'crowded' | 'no-route' | 'goal-blocked' | 'no-target';

export interface AgentStep {
  /** Each agent afterwards. */
  readonly agents: readonly { readonly pixel: Point; readonly status: AgentStatus }[];
  /** Whether each has arrived, or never can on the level as it is. */
  readonly isAtRest: boolean;
}

/** Moves agents with one finder, and keeps what the library has worked out from one step to the next. */
export class AgentSimulation {
  private readonly planner: StepPlanner<Point>;
  /** The way to the level's Ends, where it has several. */
  private toEnds: FlowField<Point> | undefined = undefined;
  /** The crowd, and the states that it expects next. Any others mean that the user has changed something. */
  private running: { crowd: Crowd; expected: string } | undefined = undefined;

  constructor(
    readonly finder: TileFinder,
    private readonly geometry: GridGeometry,
  ) {
    this.planner = new StepPlanner(finder);
  }

  /** One turn, in which each takes a step or waits. */
  turn(states: readonly AgentState[]): AgentStep {
    const { layout } = this.geometry;
    const trips = states.map(({ pixel, goals }) => {
      const from = layout.toCell(pixel);
      return { from, to: this.nearestGoal(from, goals) ?? from };
    });
    const next = this.planner.next(trips);
    const statuses = this.statusesAfter(trips, next);
    const agents = next.map((cell, index) => ({
      pixel: layout.toPixel(cell),
      status: states[index].goals.length > 0 ? statuses[index] : 'no-target',
    }));
    const isStill = next.every((cell, index) => isSamePoint(cell, trips[index].from));
    return { agents, isAtRest: isStill && agents.every(isDone) };
  }

  walk(states: readonly AgentState[], seconds: number): AgentStep {
    const crowd =
      this.running?.expected === JSON.stringify(states) ? this.running.crowd : this.createCrowd(states);
    crowd.step(seconds);
    const agents = crowd.agents.map((agent) => ({
      pixel: { x: agent.x, y: agent.y },
      status: statusOf(agent),
    }));
    this.running = {
      crowd,
      expected: JSON.stringify(states.map(({ goals }, index) => ({ pixel: agents[index].pixel, goals }))),
    };
    return { agents, isAtRest: agents.every(isDone) };
  }

  private nearestGoal(from: Point, goals: readonly Point[]): Point | undefined {
    if (goals.length < 2) return goals.at(0);
    this.toEnds ??= flowField(this.finder, goals);
    this.toEnds.setGoals(goals);
    return this.toEnds.pathFrom(from).at(-1) ?? goals[0];
  }

  /** A planner gives only steps, so those who waited are asked why, from the head of each queue to its tail. */
  private statusesAfter(trips: readonly { from: Point; to: Point }[], next: readonly Point[]): AgentStatus[] {
    const statuses = trips.map(({ to }, index): AgentStatus =>
      isSamePoint(next[index], to) ? 'arrived' : 'moving',
    );
    const waiting = trips
      .flatMap(({ from, to }, index) =>
        statuses[index] === 'moving' && isSamePoint(next[index], from)
          ? { index, way: this.finder.find(from, to) }
          : [],
      )
      .sort((a, b) => a.way.cost - b.way.cost || 0);
    for (const { index, way } of waiting) {
      if (way.status === 'unreachable') {
        statuses[index] = way.reason === 'goal-blocked' ? way.reason : 'no-route';
        continue;
      }
      const ahead = next.findIndex((cell) => isSamePoint(cell, way.path[1]));
      const isQueued = statuses[ahead] === 'arrived' && isSamePoint(trips[ahead].to, trips[index].to);
      statuses[index] = isQueued ? 'arrived' : 'crowded';
    }
    return statuses;
  }

  private createCrowd(states: readonly AgentState[]): Crowd {
    const { layout, unit } = this.geometry;
    const crowd = new Crowd({ finder: this.finder, layout });
    for (const { pixel, goals } of states) {
      const agent = crowd.add({ ...pixel, radius: 0.3 * unit, maxSpeed: 5 * unit });
      if (goals.length > 0) agent.goTo(goals.map((goal) => layout.toPixel(goal)));
    }
    return crowd;
  }
}

function statusOf({ status, reason }: Agent): AgentStatus {
  return status === 'moving' || status === 'arrived' ? status : (reason ?? 'no-target');
}

function isDone({ status }: { status: AgentStatus }): boolean {
  return status !== 'moving' && status !== 'crowded';
}
