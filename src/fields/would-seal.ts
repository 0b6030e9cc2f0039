import { checkNoOptions, checkOptions } from '../core/check.js';
import { Steps } from '../core/network.js';
import { listOf, networkOf, nodesOf, type NetworkFinder } from './arguments.js';
import { ExitReachability } from './exit-reachability.js';

/** The ways that must stay open. */
export interface Routes<Place> {
  /** Spawns and live movers. Each needs a way. */
  readonly from: Iterable<Place>;
  /** The exits. A way to any one is enough. */
  readonly to: Iterable<Place>;
}

const reachabilityByFinder = /* @__PURE__ */ new WeakMap<object, unknown>();

/**
 * Whether blocking the `building` places would leave some place in `from` with no way to any place in `to`. It
 * changes nothing.
 *
 * The first call sweeps the map, and the finder keeps the outcome in one byte for each place. Later calls with the
 * same exits only walk round the building and any edits. They sweep again if that way is long or cut. On a map with
 * one-way steps, `canStep` or `stepCost`, every call sweeps.
 */
export function wouldSeal<Place>(
  finder: NetworkFinder<Place>,
  building: Iterable<NoInfer<Place>>,
  routes: Routes<NoInfer<Place>>,
  ...extra: []
): boolean {
  checkNoOptions('wouldSeal', extra, 'rules and costs belong to the finder');
  const network = networkOf(finder);
  const places = listOf(building, 'building');
  const covered = network.covering(places, 'building');
  checkOptions('The routes', routes, ['from', 'to']);
  const starts = nodesOf(network, routes.from, 'from');
  const exits = nodesOf(network, routes.to, 'to');
  if (!reachabilityByFinder.has(finder)) reachabilityByFinder.set(finder, new ExitReachability(network));
  const view = network.without(places, 'building');
  const leadsOut = (reachabilityByFinder.get(finder) as ExitReachability<Place>).within(view, covered, exits);
  const steps = new Steps();
  const seals = starts.some((start) => {
    if ((leadsOut[start] === 1 && view.isOpen(start)) || exits.includes(start)) return false;
    view.stepsFrom(start, steps);
    return !steps.nodes.subarray(0, steps.count).some((node) => leadsOut[node] === 1);
  });
  view.release?.();
  return seals;
}
