/**
 * Square grids and their finder, with flow fields, range, smoothing and the request queue for any kind of map.
 * @module pathwright
 */
export type { Job } from './core/job.js';
export type { Finder, Network, Steps, StepTable } from './core/network.js';
export type { Approach, Exhausted, Found, Interruption, PathResult, Unreachable } from './core/result.js';
export type { Search, SearchOptions } from './core/search.js';
export type { WatchedNode } from './core/trace.js';
export type { Point } from './geometry/point.js';
export type { CellMap, MapOptions } from './cells/map/cell-map.js';
export { CostLayer, type SpreadOptions } from './cells/map/cost-layer.js';
export type { Heading, Size, Stagger, Wrap } from './cells/geometry/lattice.js';
export type { Link, LinkOptions } from './cells/map/passages.js';
export { PixelLayout, type PixelLayoutOptions } from './cells/geometry/pixel-layout.js';
export type { Terrain, TerrainCosts } from './cells/map/terrain.js';
export type { TextOptions } from './cells/map/text.js';
export { Grid, type GridOptions } from './grid/grid.js';
export type { CellFinder, WrittenResult } from './cells/cell-finder.js';
export type { StepRules } from './cells/tables/step-rules.js';
export type { DiagonalCost, Diagonals } from './cells/geometry/diagonals.js';
export type { Goal, Within } from './cells/search/goal.js';
export type { MetricName } from './cells/geometry/metric.js';
export type { Algorithm, EstimateFunction, MoverOptions } from './cells/mover.js';
export type { Ties } from './cells/search/path-builder.js';
export type { GridReason, GridResult, QueryOptions } from './cells/search/query.js';
export type { LinkTaken } from './cells/search/path-builder.js';
export { GridFinder, type GridFinderOptions } from './grid/grid-finder.js';
export type { Zone } from './core/zones.js';
export type { Hindrances, NetworkFinder, Stance } from './fields/arguments.js';
export type { Field } from './fields/field.js';
export { flowField, type FleeOptions, type FlowField, type FlowFieldOptions } from './fields/flow-field.js';
export { pathTo, reachable, type OfUnit, type RangeOptions } from './fields/reachable.js';
export type {
  GroundOptions,
  ReachedCell,
  ReachedNode,
  ReachedWorldCell,
  Unit,
} from './fields/range-finder.js';
export { regions, type Regions } from './fields/regions.js';
export { wouldSeal, type Routes } from './fields/would-seal.js';
export { loadPrepared, savePrepared } from './cells/prepared/saved-tables.js';
export type { Polygon } from './geometry/polygon.js';
export { gridFromPolygons, type PolygonGrid, type PolygonGridOptions } from './grid/from-polygons.js';
export { findRoutes, type Route, type RouteOptions } from './paths/alternatives.js';
export { cornersOf } from './paths/corners.js';
export { lineOfSight } from './paths/line-of-sight.js';
export type { SightOptions } from './paths/line-tester.js';
export { smoothPath, type SmoothOptions } from './paths/smooth.js';
export { isPathValid, pathCost, type PathCostOptions, type ValidityOptions } from './paths/validity.js';
export {
  RequestQueue,
  type QueueOptions,
  type RequestOptions,
  type SlicedSearch,
} from './queue/request-queue.js';
export {
  attackRange,
  cellsInRange,
  type AttackRange,
  type AttackRangeOptions,
} from './sight/attack-range.js';
export { canSee, fieldOfView, type ViewOptions } from './sight/field-of-view.js';
export type { OpacityOptions } from './sight/opacity.js';
export type { RangeMetric } from './sight/ruler.js';
export { threatMap, type Attacker, type Threat, type ThreatenedCell } from './sight/threat-map.js';
