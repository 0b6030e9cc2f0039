import type { Frontier } from './frontier.js';
import { NODES_PER_EXPANSION, WORK_UNIT } from './job.js';
import { mend, type Mender } from './mending.js';
import { RestartPolicy } from './restart-policy.js';
import type { Interruption, PathResult } from './result.js';
import type { Expander, Problem, Runner } from './search.js';
import type { Allowance } from './table-sync.js';

/** One query on a map that can be edited. The {@link QueryDriver} calls it, and sees to all that edits do. */
export interface MapProblem<Place, Result> extends Omit<
  Problem<Place, Result>,
  'open' | 'resume' | 'isReady'
> {
  /** The map's revision now. */
  readonly revision: number;
  /** Brings the tables to `revision` or later, and gives the one they show; undefined if the allowance ran out. */
  catchUp(allowance: Allowance, revision: number): number | undefined;
  /**
   * Begins an attempt, as `Problem.open` does.
   * @param isSnapshot The attempt must go on seeing the map as it is now, whatever is edited, until `release`.
   */
  open(frontier: Frontier, isSnapshot: boolean): Expander | Runner | undefined;
  /** False only if no edit after `revision` can have opened a way. */
  mayHaveOpened(revision: number): boolean;
  /**
   * A path as a `'found'` result, at what it costs now; undefined if it is no longer legal.
   * @param original The result that the path came from, if it is to keep the very same edges.
   */
  retrace(path: readonly Place[], expanded: number, original?: Result): Result | undefined;
  /** For a path that edits have cut; undefined if its start or its end is lost. */
  menderFor(path: readonly Place[]): Mender<Place> | undefined;
}

/** A path that moving walls have cut is searched for anew, and then mended, within this many attempts' time. */
const SEARCHING_ANEW = 4;
const GIVING_UP = 6;

/**
 * Runs a query in attempts, each on the map as it was at one moment. The first few start over when the map is
 * edited. Later ones search a snapshot to its end, and their answer is then held against the map as it is.
 */
export class QueryDriver<Place, Result extends PathResult<Place>> implements Problem<Place, Result> {
  private readonly policy = new RestartPolicy();
  /** Revisions: at this slice, the least that the next attempt must see, and the one that the current attempt sees. */
  private now = -1;
  private wanted = -1;
  private searched = -1;
  private isSnapshot = false;
  private isPinned = false;
  private readonly allowance: Allowance = { left: Infinity };
  /** The expansions that mending may take in this slice. */
  private room = Infinity;

  constructor(private readonly problem: MapProblem<Place, Result>) {}

  pin(): void {
    this.isPinned = true;
    this.problem.pin?.();
  }

  resume(expansions: number): boolean {
    const { revision } = this.problem;
    this.policy.beginSlice(this.now >= 0 && revision !== this.now);
    this.now = revision;
    this.room = Math.max(expansions, WORK_UNIT);
    this.allowance.left = NODES_PER_EXPANSION * this.room;
    if (this.searched < 0 || this.searched === revision || this.isPinned) return true;
    if (this.isSnapshot && !this.isLastSlice && !this.policy.dropsStaleAttempt) return true;
    this.startOver();
    return false;
  }

  isReady(): boolean {
    if (this.wanted < 0 || this.isLastSlice || this.policy.waitsForTables) this.wanted = this.now;
    this.searched = this.problem.catchUp(this.allowance, this.wanted) ?? -1;
    return this.searched >= 0;
  }

  open(frontier: Frontier): Expander | Runner | undefined {
    this.policy.beginAttempt();
    this.isSnapshot =
      this.isPinned || (!this.isLastSlice && (this.policy.needsSnapshot || this.searched !== this.now));
    return this.problem.open(frontier, this.isSnapshot);
  }

  conclude(frontier: Frontier, expanded: number): Result | undefined {
    const { problem, policy } = this;
    this.checkUnedited();
    const result = problem.conclude(frontier, expanded);
    if (result === undefined) return this.startOver();
    if (this.searched === this.now || this.isPinned) return result;
    if (policy.dropsStaleAttempt) return this.startOver();

    const isUpheld = result.status === 'found' || !problem.mayHaveOpened(this.searched);
    const current = isUpheld ? this.retraced(result) : undefined;
    if (current !== undefined) return current;
    if (policy.hasTimeWithin(SEARCHING_ANEW)) return this.startOver();
    const mended = this.mended(result, frontier);
    if (mended.path.length === 0 && policy.hasTimeWithin(GIVING_UP)) return this.startOver();
    return { ...mended, status: 'exhausted', reason: 'map-changed' };
  }

  interrupt(reason: Interruption, expanded: number, frontier: Frontier | undefined): Result {
    if (frontier !== undefined) this.checkUnedited();
    const result = this.problem.interrupt(reason, expanded, frontier);
    if (frontier === undefined || this.searched === this.now || this.isPinned) return result;
    return { ...(this.retraced(result) ?? this.mended(result, frontier)), status: 'exhausted', reason };
  }

  placeOf(node: number): Place {
    return this.problem.placeOf(node);
  }

  release(): void {
    this.wanted = this.searched = -1;
    this.problem.release?.();
  }

  /** No edit can come after a slice with no limit, so its answer is always for the map as it is. */
  private get isLastSlice(): boolean {
    return this.room === Infinity;
  }

  private startOver(): undefined {
    this.policy.dropAttempt();
    this.release();
  }

  /** An overtaken result at what its path costs now; undefined if edits have cut it. */
  private retraced(result: Result): Result | undefined {
    if (result.path.length === 0) return result;
    const current = this.problem.retrace(result.path, result.expanded, result);
    return current && { ...result, ...current, status: result.status };
  }

  /** A result with a legal path to the same end, or else with none. */
  private mended({ path, expanded }: Result, frontier: Frontier): Result {
    const { problem } = this;
    const mender = path.length > 0 ? problem.menderFor(path) : undefined;
    const whole = mender && mend(mender, frontier, this.room);
    return (whole && problem.retrace(whole, expanded)) ?? problem.interrupt('budget', expanded, undefined);
  }

  private checkUnedited(): void {
    if (this.problem.revision === this.now) return;
    throw new Error('The map was edited by a function of the query. Edit it between searches or slices.');
  }
}
