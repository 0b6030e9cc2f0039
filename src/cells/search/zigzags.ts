import { TOLERANCE } from '../../core/frontier.js';
import type { Run } from './few-turns.js';
import type { Walker } from './lines.js';

type Steps = Omit<Run, 'next'>;

/**
 * Where a diagonal costs no more than a straight step, a path may veer off and back for nothing. This turns such pairs
 * of diagonals into straight steps, wherever that is legal and as cheap.
 */
export function withoutZigzags(runs: readonly Steps[], start: number, walker: Walker): Steps[] {
  const kept: Steps[] = [{ direction: -2, count: 0, end: start, cost: 0 }];
  const keep = (run: Steps): void => {
    const last = kept[kept.length - 1];
    if (run.direction === last.direction && run.direction < 8) {
      kept[kept.length - 1] = { ...run, count: last.count + run.count, cost: last.cost + run.cost };
    } else if (run.count > 0) kept.push(run);
  };
  /** The last runs are a diagonal, any steps in the next direction round, and the diagonal after that. */
  const flatten = (): boolean => {
    const from = kept.length - (kept[kept.length - 2]?.direction & 1 ? 2 : 3);
    const bend = kept.slice(from);
    const [off, back] = [bend[0], bend[bend.length - 1]];
    if (from < 1 || (off.direction & back.direction & 1) === 0 || (off.direction ^ back.direction) % 4 !== 2)
      return false;
    const ahead = (off.direction + (((back.direction - off.direction) & 7) === 2 ? 1 : 7)) & 7;
    if (bend.length > 2 && bend[1].direction !== ahead) return false;
    const cost = bend.reduce((sum, run) => sum + run.cost, 0);
    for (let pairs = Math.min(off.count, back.count); pairs > 0; pairs >>= 1) {
      const counts = [
        off.count - pairs,
        (bend.length > 2 ? bend[1].count : 0) + 2 * pairs,
        back.count - pairs,
      ];
      walker.end = kept[from - 1].end;
      const flatter = [off.direction, ahead, back.direction].map((direction, i) => {
        walker.walk(walker.end, direction, counts[i]);
        return { direction, count: counts[i], end: walker.end, cost: walker.cost };
      });
      const total = flatter.reduce((sum, run) => sum + run.cost, 0);
      if (total * TOLERANCE > cost || cost * TOLERANCE > total) continue;
      kept.length = from;
      flatter.forEach(keep);
      return true;
    }
    return false;
  };
  for (const run of runs) for (keep(run); flatten(););
  return kept.slice(1);
}
