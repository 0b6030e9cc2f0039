import type { Frontier } from '../../core/frontier.js';

/**
 * In a jump point search, a node's label is the node before it, with the direction from there in the bits above. This
 * direction is for a link, and for the start.
 */
export const NO_ARRIVAL = 8;

/**
 * The jump points on the way to a node, last first, and without the start.
 * @param nodeBits How many of a label's bits hold the node.
 */
export function jumpPointsTo(end: number, start: number, nodeBits: number, frontier: Frontier): number[] {
  const nodes: number[] = [];
  const mask = (1 << nodeBits) - 1;
  for (let node = end; node !== start; node = frontier.parentOf(node) & mask) nodes.push(node);
  return nodes;
}
