export type { Point } from '../geometry/point.js';
export type { Polygon } from '../geometry/polygon.js';
export type { Segment } from '../geometry/segment.js';
export { Agent, type AgentStatus } from './agent.js';
export type { AgentOptions } from './agent-options.js';
export {
  Collisions,
  type Collider,
  type ColliderOptions,
  type CollisionEvents,
  type Contact,
} from './collisions.js';
export {
  Crowd,
  type CrowdEvents,
  type CrowdOptions,
  type SendOptions,
  type SurroundOptions,
} from './crowd.js';
export type { DebugOptions, DebugShape } from './debug-shapes.js';
export type { Avoidance } from './model/body.js';
export type { Crossing } from './model/ride.js';
export type { CrowdSnapshot } from './saving/format.js';
export type { Behaviour, Steer } from './steering/behaviour.js';
export { evade, flee, pursue, seek, type EscapeOptions } from './steering/chase.js';
export {
  blend,
  far,
  near,
  when,
  type Condition,
  type Weighted,
  type WhenOptions,
} from './steering/combine.js';
export { drive } from './steering/drive.js';
export { alignment, cohesion, separation, type RangeOptions } from './steering/flock.js';
export { arrive, follow, goTo, type ArriveOptions, type GoToOptions } from './steering/go-to.js';
export { keepOffWalls, type WallOptions } from './steering/keep-off-walls.js';
export { patrol, type PatrolOptions } from './steering/patrol.js';
export type { Target } from './steering/target.js';
export { wander, type WanderOptions } from './steering/wander.js';
export type { AgentFinder, WaypointFinder } from './surfaces/create-surface.js';
export type { AgentLink, AgentPoint } from './surfaces/floors.js';
export type { BlockReason } from './surfaces/route.js';
export type { Flow } from './surfaces/surface.js';
export type { Velocity } from './surfaces/vector.js';
export type { Formation } from './travel/shapes.js';
export { FootTraffic, type FootTrafficOptions } from './turns/foot-traffic.js';
export type { AttackIntent, Intent, MoveIntent, Turn, TurnTaker, WaitIntent } from './turns/intent.js';
export { planTogether, type TogetherOptions, type TogetherResult } from './turns/plan-together.js';
export { RandomWalker, type RandomWalkerOptions } from './turns/random-walker.js';
export { StepPlanner } from './turns/step-planner.js';
export { TrafficMover, type TrafficMoverOptions } from './turns/traffic-mover.js';
export type { Trip } from './turns/trips.js';
export { bodyAt, TurnMover, type BlockableFinder, type TurnMoverOptions } from './turns/turn-mover.js';
