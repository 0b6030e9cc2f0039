import { NONE, type Frontier } from '../../core/frontier.js';
import { NODES_PER_EXPANSION, WORK_UNIT } from '../../core/job.js';
import { advance, type Expander, type Runner } from '../../core/search.js';

/** Work besides a search that takes about as long as one expansion, such as a scan of a few cells. */
export const CHORE = undefined;

/** Work that yields after each chore. */
export type Chores<Value> = Generator<typeof CHORE, Value, void>;

/** Work that also yields a search, each time that this is to make `PACE` more expansions. */
export type Plan<Value = void> = Generator<Expander | typeof CHORE, Value, void>;

/** The expansions of one stint of a search. As many chores are free after each, and before the first. */
const PACE = 32;

/** Whether a scan is due to yield, after this many cells. */
export function endsChore(cells: number): boolean {
  return cells % NODES_PER_EXPANSION === 0;
}

/**
 * Carries out a plan in slices. A chore that is not free counts as an expansion, so slices and budgets bound chores
 * too. The count follows from the plan alone, however it is sliced.
 */
export class Pacer implements Runner {
  isBusy = true;
  /** Undefined while a chore is next. */
  private search: Expander | undefined = undefined;
  /** The expansions that are left of its stint. */
  private stint = 0;

  /** @param loading A count that rises by one for each cell that is generated, or worked out for the tables. */
  constructor(
    private readonly plan: Plan,
    private readonly loading: () => number,
  ) {
    this.proceed(PACE);
  }

  advance(frontier: Frontier, limit: number, mayStopShort: boolean): number {
    const most = mayStopShort ? this.loading() + NODES_PER_EXPANSION * Math.max(limit, WORK_UNIT) : 0;
    let spent = 0;
    while (this.isBusy && spent < limit && !(mayStopShort && this.loading() >= most)) {
      if (this.search === undefined) {
        spent++;
        this.proceed(1);
        continue;
      }
      const expanded = advance(this.search, frontier, mayStopShort ? 1 : Math.min(this.stint, limit - spent));
      spent += expanded;
      if ((this.stint -= expanded) === 0 || frontier.peek() === NONE) this.proceed(PACE);
    }
    return spent;
  }

  /** Does at most this many chores. */
  private proceed(chores: number): void {
    this.search = undefined;
    this.stint = PACE;
    for (let left = chores; left > 0 && this.isBusy && this.search === undefined; left--) {
      const next = this.plan.next();
      if (next.done) this.isBusy = false;
      else this.search = next.value;
    }
  }
}
