/** Paths as states, which are cells or, where a step's cost depends on more, cells with that too. */
import type { HeadedSource } from '../../core/headings.js';
import { NO_HEADING, Steps } from '../../core/network.js';
import type { PathBuilder, PathGround } from './path-builder.js';

/** Adds the cheapest step from each state to the next, and returns what they all cost. */
export function traceStates<Ground extends PathGround>(
  network: Ground,
  source: Pick<HeadedSource, 'statesPerPlace' | 'stepsFrom'>,
  states: readonly number[],
  builder: PathBuilder<Ground>,
): number {
  const steps = new Steps();
  let cost = 0;
  for (let i = 1; i < states.length; i++) {
    source.stepsFrom(states[i - 1], steps);
    const best = steps.cheapestWith(states[i]);
    cost += steps.costs[best];
    const to = (states[i] / source.statesPerPlace) | 0;
    if (steps.headings[best] !== NO_HEADING) builder.add(steps.headings[best], 1, to, steps.costs[best]);
    else builder.addLink(network, (states[i - 1] / source.statesPerPlace) | 0, to);
  }
  return cost;
}

/** The cheapest states in which to pass these cells from the source's first, as several steps may join two; undefined if none does. */
export function statesAlong(source: HeadedSource, cells: readonly number[]): number[] | undefined {
  type Way = { readonly state: number; readonly cost: number; readonly before?: Way };
  const steps = new Steps();
  let ways: Way[] = [{ state: source.first, cost: 0 }];
  for (const cell of cells.slice(1)) {
    const onward: Way[] = [];
    for (const before of ways) {
      source.stepsFrom(before.state, steps);
      for (let i = 0; i < steps.count; i++) {
        const state = steps.nodes[i];
        if (((state / source.statesPerPlace) | 0) === cell)
          onward.push({ state, cost: before.cost + steps.costs[i], before });
      }
    }
    onward.sort((a, b) => a.cost - b.cost);
    ways = onward.filter((way, i) => onward.findIndex(({ state }) => state === way.state) === i);
  }
  const states: number[] = [];
  for (let way: Way | undefined = ways[0]; way !== undefined; way = way.before) states.push(way.state);
  return states.length > 0 ? states.reverse() : undefined;
}
