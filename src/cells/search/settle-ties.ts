import { NONE, TOLERANCE } from '../../core/frontier.js';
import type { HeadedSource } from '../../core/headings.js';
import { Steps, type StepSource } from '../../core/network.js';
import type { PathBuilder, PathGround } from './path-builder.js';
import { traceStates } from './states.js';

/**
 * Settles ties where zones or a count of diagonals add to what steps cost, which the builder knows nothing of. It
 * reorders the bare steps, and each stretch that this changes is kept if it still leads to the same state as cheaply.
 * The builder is left empty.
 */
export function settleTies<Ground extends PathGround & StepSource>(
  network: Ground,
  source: HeadedSource,
  states: readonly number[],
  builder: PathBuilder<Ground>,
): number[] {
  const cellOf = (state: number): number => (state / source.statesPerPlace) | 0;
  const cells = states.map(cellOf);
  const bare = { statesPerPlace: 1, stepsFrom: network.stepsFrom.bind(network) };
  traceStates(network, bare, cells, builder);
  builder.straighten(network);
  const reordered = builder.walkerOn(network).cellsAlong(builder);
  builder.reset(cells[0]);

  const steps = new Steps();
  const settled = states.slice();
  for (let from = 0, to = 1, before = 0, after = 0; to < states.length; to++) {
    source.stepsFrom(states[to - 1], steps);
    before += steps.costs[steps.cheapestWith(states[to])];
    source.stepsFrom(settled[to - 1], steps);
    const step = steps.nodes.findIndex((state, i) => i < steps.count && cellOf(state) === reordered[to]);
    after += step === NONE ? Infinity : steps.costs[step];
    if (step !== NONE) settled[to] = steps.nodes[step];
    if (reordered[to] !== cells[to]) continue;
    const isAsGood = settled[to] === states[to] && after * TOLERANCE <= before && before * TOLERANCE <= after;
    for (; from < to; from++) if (!isAsGood) settled[from + 1] = states[from + 1];
    before = after = 0;
  }
  return settled;
}
