import { checkChoice, checkNumber, checkOptions, checkPoints } from '../../core/check.js';
import type { Point } from '../../geometry/point.js';
import type { Agent } from '../agent.js';
import type { Journey, TravelOrder } from '../model/journey.js';
import { checkAgentPoint, checkFloorsOf, type AgentPoint } from '../surfaces/floors.js';
import type { Velocity } from '../surfaces/vector.js';
import { beginJourney, steerJourney } from '../travel/journey-runner.js';
import type { Behaviour } from './behaviour.js';
import { described } from './recipe.js';
import { TargetReader } from './target.js';

export interface PatrolOptions {
  /** What follows the last point: a stop, the first point, or the way back. The default is `'loop'`. */
  readonly mode?: 'once' | 'loop' | 'back-and-forth';
  /** The seconds to stand at each point. The default is 0, which passes them without stopping. */
  readonly pause?: number;
}

class Patrol {
  /** The points reached, or given up on, so far, and the seconds spent at the latest. */
  private readonly state: { visits: number; waited: number };
  private readonly target: TargetReader<unknown>;
  private readonly journey: Journey;

  constructor(
    private readonly agent: Agent,
    private readonly points: readonly Point[],
    private readonly options: Required<PatrolOptions>,
  ) {
    this.state = agent.remember({ visits: 0, waited: 0 });
    this.target = new TargetReader(() => points[this.index], agent);
    this.journey = beginJourney(agent, this.order);
  }

  private get order(): TravelOrder {
    const { target, isLast } = this;
    return { target, searches: true, passes: !isLast && this.options.pause === 0, isQuiet: !isLast };
  }

  private get index(): number {
    const { length } = this.points;
    if (this.options.mode !== 'back-and-forth' || length === 1) return this.state.visits % length;
    const phase = this.state.visits % (2 * length - 2);
    return Math.min(phase, 2 * length - 2 - phase);
  }

  private get isLast(): boolean {
    const { length } = this.points;
    return length === 1 || (this.options.mode === 'once' && this.state.visits === length - 1);
  }

  steer(velocity: Velocity): void {
    const { agent, journey, state } = this;
    const { crowd } = agent;
    // The order follows from the state, which a snapshot may have replaced.
    if (journey.order.isQuiet === this.isLast) journey.reorder(this.order);
    steerJourney(agent, journey, velocity);
    if (journey.status === 'moving') return;
    if (state.waited === 0 && journey.status === 'arrived') {
      crowd.events.post('waypoint', { agent, index: this.index });
    }
    state.waited += crowd.tick;
    // It waits a while at a point out of reach, so that a route with no point in reach cannot spin.
    if (this.isLast || state.waited < Math.max(this.options.pause, journey.status === 'blocked' ? 0.5 : 0))
      return;
    state.visits++;
    state.waited = 0;
    journey.reorder(this.order);
    journey.restart();
    steerJourney(agent, journey, velocity);
  }
}

/**
 * Through fixed points in order, by the finder's paths. A point out of reach is reported and skipped.
 * @param points Positions, and not cells. For a level's route, give `route.points.map((cell) => crowd.centreOf(cell))`.
 */
export function patrol(points: readonly AgentPoint[], options: PatrolOptions = {}): Behaviour {
  const route = checkPoints('points', points, 1).map((_, i) => checkAgentPoint('points', points[i]));
  checkOptions('patrol', options, ['mode', 'pause']);
  const { mode = 'loop', pause = 0 } = options;
  checkChoice('mode', mode, ['once', 'loop', 'back-and-forth']);
  checkNumber('pause', pause, 0);
  return described('patrol', [route, { mode, pause }], (agent) => {
    checkFloorsOf(agent.body.surface, 'point', route);
    const rounds = new Patrol(agent, route, { mode, pause });
    return (velocity) => rounds.steer(velocity);
  });
}
