import { callable } from './callable.js';
import { Grid as GridClass } from './grid.js';
import { Node as NodeClass } from './node.js';
import * as pathTools from './path-tools.js';

export { DiagonalMovement } from './diagonal-movement.js';
export * from './finders.js';
export type { Matrix } from './grid.js';
export { Heap, type Comparison } from './heap.js';
export { Heuristic, type HeuristicFunction } from './heuristic.js';
export type { TracedNode } from './path-tools.js';

/**
 * A map of walkable and blocked cells. Searching leaves it as it is.
 * @class
 */
export const Grid = callable('Grid', GridClass);
/** @hidden */
export type Grid = GridClass;

/**
 * One cell of a grid.
 * @class
 */
export const Node = callable('Node', NodeClass);
/** @hidden */
export type Node = NodeClass;

/**
 * Tools for paths. It is a plain object, so a program may replace them.
 * @namespace
 */
export const Util = { ...pathTools };
