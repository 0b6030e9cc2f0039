import type { PathResult } from '../../core/result.js';
import { counted } from '../../formats/printable.js';
import type { Point } from '../../geometry/point.js';
import { rounded } from '../wording.js';

/** A search of a level's grid, graph or mesh, in the one form that gets shown. */
export interface Answer {
  /** What `--json` prints. */
  readonly result: PathResult<unknown>;
  /** The ends in words: where the path starts, and the goal that it reached, or else all the goals. */
  readonly from: string;
  readonly to: string;
  /** Where the path stops, in words. */
  readonly end: string;
  /** Further lines, such as the links taken. */
  readonly details: readonly string[];
  readonly sketch: Sketch;
}

/** The cells to mark on a drawing of the map. */
export interface Sketch<Cell extends Point = Point> {
  readonly start?: Cell;
  readonly goals: readonly Cell[];
  readonly trail: readonly Cell[];
  readonly waypoints?: readonly Cell[];
  readonly blockers?: readonly Cell[];
  /** Cells with a letter of their own. */
  readonly labels?: readonly (Cell & { readonly label: string })[];
}

const REASONS: Readonly<Record<string, string>> = {
  'no-route': 'no way leads there',
  'goal-blocked': 'the goal is blocked',
  'mover-too-big': 'the mover does not fit at the goal',
  'start-off-mesh': 'the start is off the mesh',
  'goal-off-mesh': 'the goal is off the mesh',
  budget: 'the search stopped at --max-expansions',
};

export function reasonText(reason: string): string {
  return REASONS[reason] ?? reason;
}

/** The outcome as a verdict of a word or two, and the rest of its sentence. */
export function outcomeText({
  result,
  from,
  to,
  end,
}: Omit<Answer, 'details' | 'sketch'>): [verdict: string, rest: string] {
  const { path, cost, expanded } = result;
  const figures = `cost ${rounded(cost)}, ${counted(path.length - 1, 'step')}, ${expanded} expanded`;
  if (result.status === 'found') return ['Path', ` from ${from} to ${to}: ${figures}`];
  const closest = path.length > 0 ? `. The closest approach is ${end}: ${figures}` : '';
  return ['No path', ` from ${from} to ${to}: ${reasonText(result.reason)}${closest}`];
}
