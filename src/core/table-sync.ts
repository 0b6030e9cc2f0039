import type { EditLog } from './edit-log.js';

/** A table that is worked out from something that gets edited. */
export interface DerivedTable {
  /** Mends the table around these nodes. */
  update(nodes: readonly number[]): void;
  /** Fills the table afresh. It yields often, each time the number of nodes that it has just passed over. */
  rebuild(): Iterable<number>;
  /** Called before each round of updates, or rebuild. What it returns is called after. */
  beginRound?(): (() => void) | undefined;
}

/** The work on tables that a slice may still do, counted in nodes of a rebuild. */
export interface Allowance {
  left: number;
}

export const UNLIMITED: Allowance = { left: Infinity };

/** Mending around a node takes about as long as rebuilding this many, and this many are mended between pauses. */
const BATCH = 64;

/** After this many rounds in a row that edits have overtaken, the next is done at once, so that waiting ends. */
const MOST_OVERTAKEN = 3;

/** Keeps a table in step with some edit logs: mended in place after a few edits, else rebuilt. */
export class TableSync {
  /** The sum of the logs' revisions when the latest round began. */
  revision = -Infinity;
  private readonly seen: number[];
  private round: Iterator<number> | undefined = undefined;
  private overtaken = 0;

  /** @param mostEdits Past this many at once, rebuilding is the quicker. */
  constructor(
    private readonly table: DerivedTable,
    private readonly logs: readonly Pick<EditLog, 'revision' | 'since'>[],
    private readonly mostEdits = Infinity,
  ) {
    this.seen = logs.map(() => -Infinity);
  }

  /** The sum of the logs' revisions now. */
  get latest(): number {
    let sum = 0;
    for (let i = 0; i < this.logs.length; i++) sum += this.logs[i].revision;
    return sum;
  }

  /** Has the table rebuilt before it is next used. A round that is under way is dropped, and never ends. */
  discard(): void {
    this.revision = this.seen[0] = -Infinity;
    this.round = undefined;
  }

  refresh(): void {
    this.catchUp(UNLIMITED);
  }

  /** Works until the table holds every edit up to `revision`. False if the allowance ran out first. */
  catchUp(allowance: Allowance, revision = this.latest): boolean {
    while (this.round !== undefined || this.revision < revision) {
      if (allowance.left <= 0 && this.overtaken < MOST_OVERTAKEN) return false;
      const next = (this.round ??= this.takeEdits()).next();
      if (next.done) {
        this.round = undefined;
        this.overtaken = this.revision < revision ? this.overtaken + 1 : 0;
      } else allowance.left -= next.value;
    }
    return true;
  }

  /** Edits that are made during a round wait for the next. */
  private *takeEdits(): Generator<number> {
    const { table, logs, seen } = this;
    let edited: number[] | undefined = [];
    for (let i = 0; i < logs.length; i++) {
      const nodes = logs[i].since(seen[i]);
      edited = nodes && edited && (edited.length > 0 ? edited.concat(nodes) : nodes);
      seen[i] = logs[i].revision;
    }
    this.revision = this.latest;
    const endRound = table.beginRound?.();
    if (edited === undefined || edited.length > this.mostEdits) yield* table.rebuild();
    else {
      for (let first = 0; first < edited.length; first += BATCH) {
        if (first > 0) yield BATCH * BATCH;
        table.update(edited.length > BATCH ? edited.slice(first, first + BATCH) : edited);
      }
    }
    endRound?.();
  }
}
