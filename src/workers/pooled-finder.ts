import type { CellFinder } from '../cells/cell-finder.js';
import type { CellMap } from '../cells/map/cell-map.js';
import type { GridResult } from '../cells/search/query.js';
import { canPrepare } from '../cells/prepared/preparation.js';
import { checkFunction, checkObject, checkOptions, unexpected } from '../core/check.js';
import { copyPoint, type Point } from '../geometry/point.js';
import type { WorkerConnection, PreparedTables } from './connection.js';
import type { Dispatcher } from './dispatcher.js';
import { FunctionOptionError } from './errors.js';
import { FieldSnapshot } from './field-snapshot.js';
import type { VersionJournal, ReplicaVersion } from './journal.js';
import type { NewFinder } from './protocol.js';
import { copyQuery, type AbortOptions, type PathQuery, type PathQueryOptions } from './queries.js';
import { unpackResults } from './results.js';

export interface PrepareOptions extends AbortOptions {
  /** Called with a number that rises from 0 to 1. */
  readonly onProgress?: (progress: number) => void;
}

/**
 * One kind of mover on one map, whose searches run in a pool's workers. Each answer is for the map and the layers
 * just as they were when it was asked for, however long the request waited. To tell whether the map has changed since,
 * compare its `revision` before and after. Misuse rejects the promise.
 */
export class PooledFinder {
  private preparation: PreparedTables | undefined = undefined;

  /**
   * @internal
   * @param local The same finder on this thread. It only checks arguments, and never builds its tables.
   * @param journals The map's, then each layer's.
   */
  constructor(
    private readonly dispatcher: Dispatcher,
    private readonly local: CellFinder & { readonly grid: CellMap },
    private readonly setup: NewFinder,
    private readonly journals: readonly VersionJournal[],
  ) {}

  /** The result that `find` gives on this thread. Its `links` hold your own link objects. */
  async find(
    from: Point,
    to: Point | readonly Point[],
    options: PathQueryOptions & AbortOptions = {},
  ): Promise<GridResult> {
    checkObject('The query', options);
    const { signal, ...rest } = options;
    const [result] = await this.search([copyQuery(this.local, { ...rest, from, to })], signal);
    return result;
  }

  /**
   * The results of many queries, in their order. The work is spread over all the workers. The error for a bad query
   * gives its index.
   */
  async findAll(queries: readonly PathQuery[], options: AbortOptions = {}): Promise<GridResult[]> {
    if (!Array.isArray(queries)) throw unexpected('queries', queries, 'an array of { from, to }');
    checkOptions('The batch', options, ['signal']);
    const copies = Array.from(queries as PathQuery[], (query, index) => {
      try {
        return copyQuery(this.local, query);
      } catch (error) {
        (error as Error).message = `queries[${index}]: ${(error as Error).message}`;
        throw error;
      }
    });
    return this.search(copies, options.signal);
  }

  /** The distance and the next step from every cell to the nearest goal. */
  async flowField(goals: Point | readonly Point[], options: AbortOptions = {}): Promise<FieldSnapshot> {
    checkOptions('The flow field', options, ['signal']);
    if (typeof goals === 'function') throw new FunctionOptionError('goals');
    const { network } = this.local.mover;
    const points: readonly Point[] = Array.isArray(goals) ? goals : [goals];
    network.lattice.cellsOf(points, 'goals');
    const copies = points.map(copyPoint);
    const [tables] = await this.request(1, options.signal, ({ host }) =>
      host.flowField(this.setup.id, copies),
    );
    return new FieldSnapshot(network, tables);
  }

  /** Has one worker prepare, while the others go on answering. They all use its tables from then on. */
  async prepare(options: PrepareOptions = {}): Promise<void> {
    await this.prepareTables(options);
  }

  /** Prepares, and gives the tables as bytes for `loadPrepared`, here or on a finder of this thread. */
  async savePrepared(options: PrepareOptions = {}): Promise<Uint8Array> {
    this.checkPreparable();
    return ((await this.prepareTables(options)) as Uint8Array).slice();
  }

  /** Prepares from saved bytes. Rejects, and changes nothing, unless they fit the map and the rules. */
  async loadPrepared(saved: Uint8Array | ArrayBuffer, options: AbortOptions = {}): Promise<void> {
    checkOptions('The loading', options, ['signal']);
    this.checkPreparable();
    if (!(saved instanceof Uint8Array || saved instanceof ArrayBuffer))
      throw unexpected('saved', saved, 'bytes');
    const bytes = new Uint8Array(saved instanceof ArrayBuffer ? saved.slice(0) : saved);
    await this.request(1, options.signal, async (worker, versions) => {
      await worker.host.loadPrepared(this.setup.id, bytes).catch(({ name, message }: Error) => {
        // Errors cross threads without their class.
        throw new (name === 'TypeError' ? TypeError : RangeError)(message);
      });
      this.adopt(worker, { versions, bytes });
    });
  }

  private async search(
    queries: readonly PathQuery[],
    signal: AbortSignal | undefined,
  ): Promise<GridResult[]> {
    const { links } = this.local.grid;
    const shares = await this.request(queries.length, signal, async ({ host }, _, first, end) =>
      unpackResults(await host.findAll(this.setup.id, queries.slice(first, end)), links),
    );
    return shares.flat();
  }

  private async prepareTables(options: PrepareOptions): Promise<Uint8Array | undefined> {
    checkOptions('The preparation', options, ['signal', 'onProgress']);
    const onProgress = checkFunction('onProgress', options.onProgress);
    const [tables] = await this.request(1, options.signal, async (worker, versions) => {
      const { preparation } = this;
      if (preparation?.versions.every((version, i) => version === versions[i])) return preparation.bytes;
      const bytes = await worker.prepare(this.setup, onProgress);
      if (bytes !== undefined) this.adopt(worker, { versions, bytes });
      return bytes;
    });
    onProgress?.(1);
    return tables;
  }

  private checkPreparable(): void {
    if (canPrepare(this.local.mover)) return;
    throw new TypeError('This finder has no prepared tables: they need A*, with no estimate or weight');
  }

  private adopt(worker: WorkerConnection, preparation: PreparedTables): void {
    worker.noteTables(this.setup, (this.preparation = preparation));
  }

  /** Queues work, each share of which finds its worker with the map and the layers as they are at this call. */
  private request<Result>(
    count: number,
    signal: AbortSignal | undefined,
    work: (
      worker: WorkerConnection,
      versions: readonly ReplicaVersion[],
      first: number,
      end: number,
    ) => Promise<Result>,
  ): Promise<Result[]> {
    const versions = this.journals.map((journal) => journal.now());
    return this.dispatcher.run(count, signal, (worker, first, end) => {
      worker.bringTo(this.setup, versions, this.preparation);
      return work(worker, versions, first, end);
    });
  }
}
