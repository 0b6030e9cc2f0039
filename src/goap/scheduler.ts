import { checkNoOptions, checkNumber, checkSlice, unexpected } from '../core/check.js';

/** What a {@link Scheduler} drives. Every `Runner` is one, whatever its state. */
export interface Scheduled {
  think(expansions: number): number;
  act(dt: number): void;
  stop(): void;
}

/**
 * Updates many runners, which share one budget of expansions a frame. A runner that has spent some goes to the back
 * of the queue, so a long search holds nobody up. One that gets no budget still senses, drops a broken plan and
 * acts.
 */
export class Scheduler {
  /** In the order that they are served. */
  private readonly runners = new Set<Scheduled>();

  constructor(...extra: []) {
    checkNoOptions('Scheduler', extra, 'give the budget to update()');
  }

  /** How many runners there are. */
  get size(): number {
    return this.runners.size;
  }

  /** Adds a runner, and gives it back. */
  add<Added extends Scheduled>(runner: Added): Added {
    if (typeof runner?.think !== 'function') throw unexpected('runner', runner, 'a Runner');
    this.runners.add(runner);
    return runner;
  }

  /** Takes a runner out, and stops it. */
  remove(runner: Scheduled): void {
    if (this.runners.delete(runner)) runner.stop();
  }

  /** One frame. Every runner senses and acts, and together they plan within the budget. Gives what they spent. */
  update(dt: number, expansions: number): number {
    checkNumber('dt', dt, 0);
    const budget = checkSlice(expansions);
    const { runners } = this;
    let spent = 0;
    for (const runner of [...runners]) {
      if (!runners.has(runner)) continue;
      const share = runner.think(budget - spent);
      spent += share;
      // Whoever spent anything goes to the back, so a long search cannot keep the others waiting.
      if (share > 0 && runners.delete(runner)) runners.add(runner);
      if (runners.has(runner)) runner.act(dt);
    }
    return spent;
  }
}
