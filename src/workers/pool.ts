import { checkFunction, checkInteger, checkOptions, unexpected } from '../core/check.js';
import { GridFinder, type GridFinderOptions } from '../grid/grid-finder.js';
import { Grid } from '../grid/grid.js';
import { HexFinder, type HexFinderOptions } from '../hex/hex-finder.js';
import { HexGrid } from '../hex/hex-grid.js';
import type { MetricName } from '../cells/geometry/metric.js';
import { Dispatcher } from './dispatcher.js';
import { refuseFunctions } from './errors.js';
import { layerJournal, mapJournal, type VersionJournal } from './journal.js';
import { PooledFinder } from './pooled-finder.js';
import { defaultSize, startWorker, type NodeWorker, type WebWorker } from './threads.js';

export interface PoolOptions {
  /** How many workers, 1 to 64. The default is one fewer than the cores, and from 1 to 4. */
  readonly size?: number;
  /** Starts a worker whose script calls `serve()`. Only needed where the pool's own script cannot be found. */
  readonly createWorker?: () => WebWorker | NodeWorker;
}

/** A finder's options, without those that are functions. */
export type DataOptions<Options> = Omit<Options, 'canStep' | 'stepCost' | 'leastStepCost' | 'estimate'>;

/**
 * Workers that search copies of your maps: Web Workers in a browser, and worker threads in Node.
 *
 * - Idle workers do not keep Node running.
 * - Each worker holds its own copy of the map and of each finder's tables. The main thread keeps one more copy of the
 *   map, and of prepared tables. The copies are freed when your grid and finder are garbage collected.
 * - After an edit, workers get only the changed cells. After `setCost` or very many edits, they get the whole map.
 * - A worker finishes a flow field that it has begun, even if you abort the request.
 * - The pool always notices a worker that throws or fails to load. Something else may terminate a Web Worker, though.
 *   The pool notices that only if the worker had finished starting, and the page is on HTTPS or localhost.
 */
export class WorkerPool {
  readonly size: number;
  private readonly dispatcher: Dispatcher;
  /** By map or layer. */
  private readonly journals = new WeakMap<object, VersionJournal>();
  /** Frees the workers' copies of the maps, layers and finders that this thread has let go of. */
  private readonly abandoned = new FinalizationRegistry<number>((id) => this.dispatcher.forget(id));
  private lastId = 0;

  constructor(options: PoolOptions = {}) {
    checkOptions('The pool', options, ['size', 'createWorker']);
    const { size = defaultSize(), createWorker = startWorker } = options;
    this.size = checkInteger('size', size, 1, 64);
    this.dispatcher = new Dispatcher(size, checkFunction('createWorker', createWorker));
  }

  /** A finder that works in this pool. It sees edits to the map and the layers without being told. */
  finder(
    grid: Grid,
    options?: DataOptions<GridFinderOptions> & { readonly estimate?: MetricName },
  ): PooledFinder;
  finder(grid: Grid | HexGrid, options?: DataOptions<HexFinderOptions>): PooledFinder;
  finder(grid: Grid | HexGrid, options: GridFinderOptions = {}): PooledFinder {
    if (!(grid instanceof Grid || grid instanceof HexGrid))
      throw unexpected('grid', grid, 'a Grid or a HexGrid');
    refuseFunctions(options);
    const local =
      grid instanceof Grid ? new GridFinder(grid, options) : new HexFinder(grid, options as HexFinderOptions);
    const { layers = [], ...data } = options;
    const map = this.journalOf(grid, (id) => mapJournal(id, grid));
    const layerJournals = layers.map((layer) =>
      this.journalOf(layer, (id) => layerJournal(id, map.id, layer)),
    );
    const setup = {
      kind: 'finder',
      id: ++this.lastId,
      map: map.id,
      layers: layerJournals.map(({ id }) => id),
      options: {
        ...data,
        costs: Object.fromEntries(grid.terrain.resolve(data.costs)),
        ...(local instanceof GridFinder && { size: local.size }),
      },
    } as const;
    const finder = new PooledFinder(this.dispatcher, local, setup, [map, ...layerJournals]);
    this.abandoned.register(finder, setup.id);
    return finder;
  }

  /** Ends the workers. Requests that are still open, and any later ones, reject with a `PoolClosedError`. */
  close(): Promise<void> {
    return this.dispatcher.close();
  }

  private journalOf(source: object, create: (id: number) => VersionJournal): VersionJournal {
    let journal = this.journals.get(source);
    if (journal === undefined) {
      this.journals.set(source, (journal = create(++this.lastId)));
      this.abandoned.register(journal, journal.id);
    }
    return journal;
  }
}
