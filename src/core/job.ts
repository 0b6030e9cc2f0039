import { checkSlice } from './check.js';

/** About how many expansions' worth of work lie between two yields of a {@link Work}. */
export const WORK_UNIT = 2048;

/** An expansion takes about as long as working out this many nodes of a table. */
export const NODES_PER_EXPANSION = 16;

/** Long work that yields its progress, from 0 to 1, about every WORK_UNIT expansions. */
export type Work<Value = void> = Generator<number, Value, void>;

/** Work that can pause after any of its steps. Each yields what it has cost, in expansions of a plain A*. */
export type Effort<Value = void> = Generator<number, Value, void>;

/** Runs `work` as the part of a larger one that lies between two marks of its progress. */
export function* partOf<Value>(work: Work<Value>, from: number, to: number): Work<Value> {
  for (;;) {
    const next = work.next();
    if (next.done) return next.value;
    yield from + next.value * (to - from);
  }
}

/** Runs `work` to its end. */
export function complete<Value>(work: Generator<number, Value, void>): Value {
  for (;;) {
    const next = work.next();
    if (next.done) return next.value;
  }
}

/** Preparation that runs in slices. To give it up, stop stepping it. */
export class Job {
  /** From 0 to 1. */
  progress = 0;

  constructor(private readonly work: Work) {}

  /** Does about this many expansions' worth of work, and at least 2,048. True once all is done. */
  step(expansions: number): boolean {
    let left = checkSlice(expansions);
    do {
      const next = this.work.next();
      this.progress = next.done ? 1 : Math.max(this.progress, next.value);
      if (next.done) return true;
      left -= WORK_UNIT;
    } while (left >= WORK_UNIT);
    return false;
  }
}
