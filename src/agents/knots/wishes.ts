import { NONE } from '../../core/frontier.js';
import type { Point } from '../../geometry/point.js';
import { between, distance } from '../../geometry/segment.js';
import type { AgentBody } from '../model/body.js';
import type { Wish } from '../model/knot-job.js';
import { copyPlanPoint, onFloorOf } from '../surfaces/floors.js';
import { measureRoute } from '../travel/follow-route.js';

/**
 * A body's goal, or the foothold at which its route leaves some ground.
 * @param footholdAt NONE for a point that is not on that ground.
 * @param spacing Between spots. The route is sampled twice as closely.
 */
export function wishOf(body: AgentBody, footholdAt: (point: Point) => number, spacing: number): Wish {
  const { journey } = body;
  if (journey?.isStopped) {
    const goal = footholdAt(journey.stoppedAt);
    return goal === NONE ? { goal, way: 0 } : { goal, way: 0, end: copyPlanPoint(journey.stoppedAt) };
  }
  const route = journey?.route;
  if (route === undefined || journey?.isWaiting) return { goal: NONE, way: Infinity };
  measureRoute(body, route);
  let [goal, way] = [NONE, 0];
  let from: Point = body;
  for (const to of route.points.slice(route.index)) {
    const length = distance(from, to);
    const samples = to.traversal === 'walk' ? Math.ceil((2 * length) / spacing) : 1;
    for (let i = 1; i <= samples; i++) {
      const point = onFloorOf(body, between(from, to, i / samples));
      const next = to.traversal === 'jump' ? NONE : footholdAt(point);
      // A body that has been shoved may have a corner between it and its route.
      if (next === NONE && (from !== body || i === samples || footholdAt(to) === NONE) && way > 0)
        return { goal, way };
      if (next !== NONE) goal = next;
      way += length / samples;
      if (route.short > 0 && way >= route.left - route.short) return { goal, way, end: point };
    }
    from = to;
  }
  return route.beyond > 0 && route.reason === undefined
    ? { goal, way }
    : { goal, way, end: copyPlanPoint(from) };
}
