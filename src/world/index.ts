/**
 * Worlds: many floors, joined levels and endless ground.
 * @module
 */
export type { Generate } from './map/generator.js';
export type { WorldLink } from './map/links.js';
export type { Area, WorldPoint } from './map/point.js';
export { World, type WorldOptions } from './map/world.js';
export type { WorldGoal } from './search/destination.js';
export type { WorldQueryOptions, WorldResult } from './search/query.js';
export { WorldFinder, type WorldFinderOptions } from './world-finder.js';
