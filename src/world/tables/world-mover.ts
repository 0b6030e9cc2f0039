import type { Diagonals } from '../../cells/geometry/diagonals.js';
import type { Size } from '../../cells/geometry/lattice.js';
import { checkCosts, type TerrainCosts } from '../../cells/map/terrain.js';
import { Mover } from '../../cells/mover.js';
import type { GridFinderOptions } from '../../grid/grid-finder.js';
import { Grid } from '../../grid/grid.js';
import { readMovement } from '../../grid/movement.js';
import type { ChunkSource } from '../map/chunk-store.js';
import { Prices } from '../map/legend.js';
import type { World } from '../map/world.js';
import { LinkIndex } from './link-index.js';
import { PageTable } from './page-table.js';
import { Rates, type RaisedRate } from './rates.js';
import { WorldReader } from './world-reader.js';

/** What estimates need to know, and the revisions of the census and the links that it holds for. */
interface Index {
  readonly rates: Rates;
  readonly links: LinkIndex;
  readonly counted: number;
  readonly linked: number;
}

/** The checked options and the tables of one finder, shared by all its queries. */
export class WorldMover {
  /** The same mover on a grid of 3 by 3, which has all its options and metrics. */
  readonly onBlock: Mover;
  readonly diagonals: Diagonals;
  readonly size: Size;
  /** The most pages that a search has numbered, since the finder's frontiers were new. */
  widestSearch = 0;
  private readonly ownCosts: TerrainCosts;
  private pages: PageTable;
  /** The revisions of the edits and unloads that the pages show. */
  private edited: number;
  private unloaded: number;
  private index: Index | undefined = undefined;

  constructor(
    readonly world: World,
    { costs, ...options }: GridFinderOptions,
  ) {
    const movement = readMovement(options);
    this.onBlock = new Mover(new Grid(3, 3), options, movement);
    this.diagonals = movement.diagonals;
    this.size = movement.size;
    this.ownCosts = Object.fromEntries(checkCosts(costs));
    world.terrains.checkSpelling(Object.keys(this.ownCosts), true);
    this.pages = this.tableOver(world.store);
    this.edited = world.revision;
    this.unloaded = world.store.unloads.revision;
  }

  /** The tables, in step with the world. */
  get table(): PageTable {
    const { edits, store } = this.world;
    store.generator?.checkIdle('read the world');
    if (this.edited !== edits.revision || this.unloaded !== store.unloads.revision) this.catchUp();
    return this.pages;
  }

  /** The links as they are now, and the least that a step costs for its length. */
  get links(): LinkIndex {
    return this.currentIndex().links;
  }

  get raisedRates(): readonly RaisedRate[] {
    return this.currentIndex().rates.raisedAt(this.world.revision);
  }

  /** Empty tables, which fill themselves from these chunks. */
  tableOver(source: ChunkSource): PageTable {
    const { lattice, table } = this.onBlock;
    const reader = new WorldReader(source, new Prices(this.ownCosts, source.prices), this.size);
    return new PageTable(reader, lattice, table.sidesNeeded);
  }

  /** False only if no edit after this revision can have opened a way. */
  mayHaveOpened(revision: number): boolean {
    const { openedAt, leftAt } = this.world;
    const { prices } = this.table.reader;
    return (
      openedAt > revision ||
      [...leftAt].some(([ground, at]) => at > revision && prices.of(ground) === Infinity)
    );
  }

  private currentIndex(): Index {
    const { world, table, onBlock, index } = this;
    const counted = world.census.revision;
    const linked = world.linkRevision;
    if (index?.counted === counted && index.linked === linked) return index;
    const rates = index?.counted === counted ? index.rates : this.ratesAt(table.reader.prices);
    const metric = typeof onBlock.estimate === 'object' ? onBlock.estimate : onBlock.metric;
    const isKept = index?.linked === linked && index.links.rate === rates.least;
    const links = isKept ? index.links : new LinkIndex(world.links, metric, rates.least);
    return (this.index = { rates, links, counted, linked });
  }

  private ratesAt(prices: Prices): Rates {
    const { world, onBlock } = this;
    const generated = world.store.generator?.leastCost ?? Infinity;
    if (onBlock.network.rules.stepCost !== undefined)
      return new Rates({ tallies: new Map() }, prices, Math.min(onBlock.leastCost, generated));
    // Any terrain that the mover has its own cost for may turn up in a chunk that has not been generated.
    const own = world.isEndless ? Object.values(this.ownCosts) : [];
    return new Rates(world.census, prices, Math.min(generated, ...own));
  }

  private catchUp(): void {
    const { edits, store } = this.world;
    const edited = edits.since(this.edited);
    const unloaded = store.unloads.since(this.unloaded);
    this.edited = edits.revision;
    this.unloaded = store.unloads.revision;
    if (edited === undefined || unloaded === undefined) {
      this.pages = this.tableOver(store);
      this.index = undefined;
      return;
    }
    this.pages.tidy();
    for (const area of unloaded) this.pages.drop(area);
    for (const area of edited) this.pages.forget(area);
  }
}
