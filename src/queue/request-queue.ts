import {
  checkInteger,
  checkNumber,
  checkObject,
  checkOptions,
  checkSlice,
  unexpected,
} from '../core/check.js';
import { WORK_UNIT } from '../core/job.js';
import { checkSignal, watchAbort } from './abort.js';
import { WaitingList } from './waiting-list.js';

/** What a queue runs: the search that any `begin` gives. */
export interface SlicedSearch<Result> {
  readonly expanded: number;
  step(expansions: number): Result | undefined;
  cancel(): void;
}

export interface QueueOptions {
  /**
   * How many searches may be under way at once. The default is 4. One of those places is kept for a request of
   * higher priority than all that are running, so that it need not wait for a long search to end.
   *
   * The limit saves memory. A running search holds 16 bytes for every node of its map: 4 MB at 512 by 512, and more
   * with turn costs. A waiting one holds none.
   */
  readonly maxRunning?: number;
}

export interface RequestOptions {
  /** Any number; higher goes first. The default is 0. */
  readonly priority?: number;
  /** Aborting it drops the request, and rejects the promise with the signal's reason. */
  readonly signal?: AbortSignal;
}

interface QueuedSearch {
  readonly search: SlicedSearch<unknown>;
  readonly priority: number;
  resolve(result: unknown): void;
  reject(reason: unknown): void;
}

/** The most expansions in one turn. */
const SLICE = 256;
/** One start in this many, and one turn, goes to whoever has waited longest, whatever its priority. */
const FAIRNESS = 4;

/**
 * Shares one budget of expansions a frame among many searches, of any kinds.
 *
 * Running searches take turns of 256 expansions. Higher priority goes first, but every fourth start and every
 * fourth turn go to the request that has waited longest. So every request gets its answer, as long as searches end.
 * Give a search of an endless space a `maxExpansions`.
 */
export class RequestQueue {
  private readonly waiting = new WaitingList<QueuedSearch>();
  /** The one whose last turn is longest ago comes first. */
  private readonly running = new Set<QueuedSearch>();
  /** One place is kept for a request that outranks all that run, so that it need not wait for a long search. */
  private urgent: QueuedSearch | undefined = undefined;
  private readonly ordinaryPlaces: number;
  private readonly maxRunning: number;
  private starts = 0;
  private turns = 0;

  constructor(options: QueueOptions = {}) {
    checkOptions('The queue', options, ['maxRunning']);
    const { maxRunning = 4 } = options;
    this.maxRunning = checkInteger('maxRunning', maxRunning, 1);
    this.ordinaryPlaces = Math.max(1, maxRunning - 1);
  }

  /** How many requests have no answer yet. */
  get size(): number {
    return this.waiting.size + this.running.size;
  }

  /**
   * Queues `finder.find(from, to, options)`. Bad arguments throw at once. The promise behaves as in
   * {@link RequestQueue.add}.
   */
  find<From, To, Options extends object, Result>(
    finder: { begin(from: From, to: To, options?: Options): SlicedSearch<Result> },
    from: NoInfer<From>,
    to: NoInfer<To>,
    options?: NoInfer<Options> & RequestOptions,
  ): Promise<Result> {
    if (typeof finder?.begin !== 'function') throw unexpected('finder', finder, 'a finder');
    if (options !== undefined) checkObject('options', options);
    const { priority, signal, ...query } = options ?? ({} as RequestOptions);
    return this.add(finder.begin(from, to, query as Options), { priority, signal });
  }

  /**
   * Queues a search that any `begin` gave. The promise gives its result, whatever the status.
   *
   * If you cancel the search or clear the queue, the result is `'exhausted'`, with the reason `'cancelled'`. If the
   * `signal` aborts, the promise rejects with the signal's reason. If a function of yours throws during the search,
   * the promise rejects with that error, and other requests go on.
   */
  add<Result>(search: SlicedSearch<Result>, options: RequestOptions = {}): Promise<Result> {
    if (typeof search?.step !== 'function' || typeof search.cancel !== 'function') {
      throw unexpected('search', search, 'a search from begin()');
    }
    checkOptions('The request', options, ['priority', 'signal']);
    const { priority = 0, signal } = options;
    checkNumber('priority', priority);
    checkSignal(signal);
    return new Promise((resolve, reject) => {
      const ending = (settle: (value: never) => void) => (value: never) => {
        unwatch();
        this.waiting.delete(request);
        this.running.delete(request);
        if (this.urgent === request) this.urgent = undefined;
        settle(value);
      };
      const request: QueuedSearch = { search, priority, resolve: ending(resolve), reject: ending(reject) };
      function abort(): void {
        request.reject(signal?.reason);
        search.cancel();
      }
      const unwatch = watchAbort(signal, abort);
      if (signal?.aborted) abort();
      else this.waiting.add(request);
    });
  }

  /**
   * Call it once a frame. It makes at most this many expansions in all, and gives how many it spent. For a budget
   * in milliseconds, call `update(256)` until the time is up or `size` is 0.
   */
  update(expansions: number): number {
    const budget = checkSlice(expansions);
    let spent = 0;
    while (spent < budget && this.size > 0) {
      this.admit();
      spent += this.serve(this.nextInTurn(), Math.min(SLICE, budget - spent));
    }
    return Math.min(spent, budget);
  }

  /** Cancels every request. Each promise gives an `'exhausted'` result with the reason `'cancelled'`. */
  clear(): void {
    for (const request of [...this.running, ...this.waiting]) {
      request.search.cancel();
      request.resolve(request.search.step(0));
    }
  }

  private admit(): void {
    const { waiting, running } = this;
    while (waiting.size > 0 && running.size < this.maxRunning) {
      let request = waiting.highest();
      if (running.size - (this.urgent ? 1 : 0) < this.ordinaryPlaces) {
        if (++this.starts % FAIRNESS === 0) request = waiting.oldest();
      } else if (request.priority > this.leader().priority) this.urgent = request;
      else return;
      waiting.delete(request);
      running.add(request);
    }
  }

  /** The running request of highest priority; of equals, the one that has waited longest. */
  private leader(): QueuedSearch {
    return [...this.running].reduce((best, other) => (other.priority > best.priority ? other : best));
  }

  private nextInTurn(): QueuedSearch {
    const [longestWaiting] = this.running;
    const request = ++this.turns % FAIRNESS === 0 ? longestWaiting : this.leader();
    this.running.delete(request);
    this.running.add(request);
    return request;
  }

  /** A turn costs at least 1, so that a flood of requests that need no search is spread over frames too. */
  private serve(request: QueuedSearch, expansions: number): number {
    const { search } = request;
    const before = search.expanded;
    try {
      const result = search.step(expansions);
      if (result !== undefined) request.resolve(result);
      // A search that stops short has spent its turn on catching up with edits.
      else if (search.expanded - before < expansions) return WORK_UNIT;
    } catch (error) {
      request.reject(error);
    }
    return Math.max(1, search.expanded - before);
  }
}
