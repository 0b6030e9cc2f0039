import { checkPoint, checkPoints } from '../../core/check.js';
import type { Point } from '../../geometry/point.js';
import type { Agent } from '../agent.js';
import { bodyOf } from '../model/body.js';
import type { TargetSource } from '../model/journey.js';
import { checkFloorsOf, planOf, type AgentPoint, type PlanPoint } from '../surfaces/floors.js';
import { seenFrom } from '../surfaces/seam.js';

/**
 * What a behaviour aims at. It is read at every tick, so it may move: a point (any object with `x` and `y`, such
 * as an agent or a sprite), an array of them for the nearest, or a function that picks. Removed agents do not count.
 * On a `World` or a `NavMesh3D`, each point needs a `z`.
 */
export type Target<Data = unknown> =
  | AgentPoint
  | readonly AgentPoint[]
  | ((agent: Agent<Data>) => AgentPoint | readonly AgentPoint[] | undefined);

export function checkTarget<Data>(target: Target<Data>): void {
  if (Array.isArray(target)) checkPoints('target', target, 0);
  else if (typeof target !== 'function') checkPoint('target', target as Point);
}

/** Reads a target for one agent. */
export class TargetReader<Data> implements TargetSource {
  /** Among `all`, of what `nearest` gave last. */
  latestIndex = 0;
  private readonly single: Point[] = [];

  constructor(
    private readonly target: Target<Data>,
    private readonly agent: Agent<Data>,
  ) {
    const { surface } = agent.body;
    if (surface.floors && typeof target !== 'function') {
      checkFloorsOf(surface, 'target', [target].flat().filter(Boolean));
    }
  }

  /** The points that the target stands for. Sift them with `counts`. */
  all(): readonly Point[] {
    const { target } = this;
    const found = typeof target === 'function' ? target(this.agent) : target;
    if (this.agent.body.surface.floors) return [found].flat().flatMap((point) => this.fromAbove(point));
    if (Array.isArray(found)) return found as readonly Point[];
    this.single[0] = found as Point;
    return this.single;
  }

  /** False for nothing, a removed agent, and the agent itself. Throws if the point has turned bad. */
  counts(point: Point | undefined): boolean {
    if (point === undefined || point === null || point === this.agent || bodyOf(point)?.isRemoved)
      return false;
    if (!Number.isFinite(point.x) || !Number.isFinite(point.y)) checkPoint('target', point);
    return true;
  }

  nearest(to: PlanPoint = this.agent.body): Point | undefined {
    const points = this.all();
    this.latestIndex = 0;
    if (points.length === 1) return this.counts(points[0]) ? points[0] : undefined;
    const { x, y } = to;
    let nearest: Point | undefined;
    let least = Infinity;
    for (let i = 0; i < points.length; i++) {
      if (!this.counts(points[i])) continue;
      const point = seenFrom(this.agent.body.surface.seam, to, points[i]);
      const rise = this.agent.body.surface.floors
        ? ((point as PlanPoint).groundY ?? 0) - (to.groundY ?? 0)
        : 0;
      const square = (point.x - x) * (point.x - x) + (point.y - y) * (point.y - y) + rise * rise;
      if (square >= least) continue;
      nearest = points[i];
      this.latestIndex = i;
      least = square;
    }
    return nearest;
  }

  /** An agent's stand-in has its body, and so is still known for an agent. */
  private fromAbove(point: AgentPoint | undefined): PlanPoint[] {
    if (point === undefined || !this.counts(point)) return [];
    const plan = planOf(this.agent.body.surface, 'target', point);
    return [plan === point ? plan : Object.assign(plan, { body: bodyOf(point) })];
  }
}
