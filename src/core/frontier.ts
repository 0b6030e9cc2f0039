import { grown } from './grow.js';
import { Heap } from './heap.js';
import type { Trace } from './trace.js';

/** No node: the parent of a start, and what an empty frontier gives. */
export const NONE = -1;

/** Costs closer than this ratio are equal: sums of the same steps in another order differ by rounding. */
export const TOLERANCE = 1 - 1e-12;

/** Ends a list of entries. V8 folds a module's own constants into code, but loads exported ones each time. */
const END = -1;
const IMPROVEMENT = TOLERANCE;

const BUCKETS = 1024;
const LAST_BUCKET = BUCKETS - 1;
const LAST_STAMP = 2 ** 30 - 4;

/**
 * The state of one best-first search over integer nodes: each node's cost so far (g, never negative) and
 * parent, and the queue of open nodes ordered by f = g + h.
 *
 * With a bucket width, the queue is a ring of last-in-first-out buckets, and a heap holds only what lies
 * beyond the ring. Order inside a bucket is loose, but answers stay exact: an improved node is reopened, and
 * the search goes on until no entry can beat the best goal. With a width of 0 it is the heap alone, and the
 * first goal ends the search.
 *
 * Every search uses this one class, so that V8 inlines `improves` and `push` into each neighbour loop.
 */
export class Frontier {
  /** The best goal accepted so far. */
  goal = NONE;
  /** Records every opening and closing while a search is watched. */
  trace: Trace | undefined = undefined;
  /**
   * What `isImproved` and `open` take in place of arguments. V8 boxes a float that crosses a call it has not
   * inlined, which is garbage. A small neighbour loop can use `improves` and `push`; a large one sets these.
   */
  g = Infinity;
  h = Infinity;

  /** A node is 16 bytes, to touch one cache line: g at float 2n, stamp at int 4n + 2, parent at 4n + 3. */
  private costs = new Float64Array(0);
  private marks = new Int32Array(0);
  /** A node stamped with this is open, with one more is closed, and with less is not reached. */
  private openStamp = 0;
  /** The highest stamp of a node that may still be improved. */
  private improvableStamp = 0;

  private readonly heap = new Heap();
  private readonly heads = new Int32Array(BUCKETS).fill(END);
  /** One bit a bucket, set if it may hold entries. */
  private readonly occupied = new Int32Array(BUCKETS / 32);
  /** An entry is its node at 2e and the next entry at 2e + 1. */
  private entries = new Int32Array(512);
  private entryKeys = new Float64Array(256);
  private entryCount = 0;
  private freeEntry = END;
  private cursor = 0;
  private width = 0;
  private perWidth = 0;
  /** The least f of the bucket at the cursor. */
  private floor = -Infinity;
  /** Entries with this f or more cannot beat the goal. */
  private cutoff = Infinity;
  /** The f of the entry being linked. */
  private f = Infinity;

  /**
   * Forgets the last search, in constant time.
   * @param bucketWidth How loosely f is ordered; 0 for strict order.
   * @param reopens False to leave closed nodes alone, for searches that do not promise the cheapest path.
   */
  reset(nodeCount: number, bucketWidth = 0, reopens = true): void {
    this.reserve(nodeCount);
    if (this.openStamp >= LAST_STAMP) {
      this.marks.fill(0);
      this.openStamp = 0;
    }
    this.openStamp += 2;
    this.improvableStamp = this.openStamp + (reopens ? 1 : 0);
    const { occupied, heads } = this;
    // A search without buckets has left them empty.
    for (let word = 0; word < occupied.length && this.width !== 0; word++) {
      for (let bits = occupied[word]; bits !== 0; bits &= bits - 1) heads[32 * word + lowestBit(bits)] = END;
      occupied[word] = 0;
    }
    this.heap.size = this.entryCount = this.cursor = 0;
    this.goal = NONE;
    this.freeEntry = END;
    // A watcher is shown nodes in strict order. The tiniest widths have no finite inverse.
    this.width = this.trace || bucketWidth < 1e-300 ? 0 : bucketWidth;
    this.perWidth = 1 / this.width;
    this.floor = -Infinity;
    this.cutoff = Infinity;
    this.trace?.clear();
  }

  /** Makes room for nodes below `nodeCount`, for spaces that grow during a search. */
  reserve(nodeCount: number): void {
    if (4 * nodeCount <= this.marks.length) return;
    this.marks = grown(this.marks, 4 * nodeCount);
    this.costs = new Float64Array(this.marks.buffer);
  }

  isReached(node: number): boolean {
    return this.marks[4 * node + 2] >= this.openStamp;
  }

  /** The g of a reached node. */
  costOf(node: number): number {
    return this.costs[2 * node];
  }

  parentOf(node: number): number {
    return this.marks[4 * node + 3];
  }

  /** The nodes from a start to this one. */
  pathTo(node: number): number[] {
    const nodes: number[] = [];
    for (let at = node; at !== NONE; at = this.parentOf(at)) nodes.push(at);
    return nodes.reverse();
  }

  /** Whether reaching `node` at cost `g` is worth a `push`. Ask first, and work out h only then. */
  improves(node: number, g: number): boolean {
    this.g = g;
    return this.isImproved(node);
  }

  /** Opens `node`, reached from `parent` at cost `g` with an estimated `h` to go. */
  push(node: number, parent: number, g: number, h: number): void {
    this.g = g;
    this.h = h;
    this.open(node, parent);
  }

  /** Notes a way to `node` at the cost in `g`, and closes it without ever queueing it. */
  record(node: number, parent: number): void {
    this.costs[2 * node] = this.g;
    this.marks[4 * node + 2] = this.openStamp + 1;
    this.marks[4 * node + 3] = parent;
  }

  /** The open node to expand next, or NONE once no node can beat the goal. It stays queued until `close`. */
  peek(): number {
    const { marks, openStamp } = this;
    if (this.width === 0) {
      const { heap } = this;
      if (this.goal !== NONE) return NONE;
      while (heap.size > 0 && marks[4 * heap.top + 2] !== openStamp) heap.pop();
      return heap.size > 0 ? heap.top : NONE;
    }
    for (;;) {
      const entry = this.heads[this.cursor];
      if (entry === END) {
        if (!this.turnRing()) return NONE;
        continue;
      }
      const node = this.entries[2 * entry];
      if (marks[4 * node + 2] === openStamp && this.entryKeys[entry] < this.cutoff) return node;
      this.unlink();
    }
  }

  /** Takes the node that `peek` just gave off the queue. */
  close(node: number): void {
    this.marks[4 * node + 2] = this.openStamp + 1;
    if (this.width === 0) this.heap.pop();
    else this.unlink();
    this.trace?.closed(node);
  }

  /** Takes a closed node as the best goal so far. */
  accept(node: number): void {
    this.goal = node;
    this.cutoff = this.costs[2 * node] * TOLERANCE;
  }

  /** Ends the search with no goal. What it has reached can still be traced. */
  abandon(): void {
    this.goal = NONE;
    this.cutoff = -Infinity;
    this.heap.size = 0;
  }

  /** `improves`, at the cost in `g`. */
  isImproved(node: number): boolean {
    const stamp = this.marks[4 * node + 2];
    return (
      stamp < this.openStamp || (this.g < this.costs[2 * node] * IMPROVEMENT && stamp <= this.improvableStamp)
    );
  }

  /**
   * `push`, with the fields `g` and `h`.
   * @param label What `parentOf` is to give, for a search that packs more than the parent in there.
   */
  open(node: number, parent: number, label = parent): void {
    const { marks, g, h } = this;
    this.costs[2 * node] = g;
    marks[4 * node + 2] = this.openStamp;
    marks[4 * node + 3] = label;
    if (this.trace !== undefined) this.trace.opened(node, parent, g, h);
    this.f = g + h;
    this.link(node);
  }

  /** Puts a node in the bucket for `f`, or in the heap if that lies beyond the ring. */
  private link(node: number): void {
    const { f } = this;
    // This is Infinity or NaN when there are no buckets.
    const ahead = (f - this.floor) * this.perWidth;
    if (!(ahead < BUCKETS)) return this.overflow(node);
    if (this.freeEntry === END) this.addEntry();
    const { entries, heads, freeEntry: entry } = this;
    const bucket = (this.cursor + (ahead > 0 ? ahead | 0 : 0)) & LAST_BUCKET;
    this.freeEntry = entries[2 * entry + 1];
    entries[2 * entry] = node;
    entries[2 * entry + 1] = heads[bucket];
    this.entryKeys[entry] = f;
    heads[bucket] = entry;
    this.occupied[bucket >> 5] |= 1 << bucket;
  }

  private overflow(node: number): void {
    this.heap.key = this.f;
    this.heap.tie = this.h;
    this.heap.insert(node);
  }

  private unlink(): void {
    const entry = this.heads[this.cursor];
    this.heads[this.cursor] = this.entries[2 * entry + 1];
    this.entries[2 * entry + 1] = this.freeEntry;
    this.freeEntry = entry;
  }

  private addEntry(): void {
    if (this.entryCount === this.entryKeys.length) {
      this.entries = grown(this.entries);
      this.entryKeys = grown(this.entryKeys);
    }
    this.entries[2 * this.entryCount + 1] = END;
    this.freeEntry = this.entryCount++;
  }

  /** Moves the cursor from an empty bucket to the next one in use. False if none can beat the goal. */
  private turnRing(): boolean {
    const { occupied, heap, cursor } = this;
    let word = cursor >> 5;
    occupied[word] &= ~(1 << cursor);
    let bits = occupied[word] & (-1 << cursor);
    for (let left = occupied.length; bits === 0 && left > 0; left--) {
      word = (word + 1) & (LAST_BUCKET >> 5);
      bits = occupied[word];
    }
    if (bits !== 0) {
      this.cursor = 32 * word + lowestBit(bits);
      this.floor += ((this.cursor - cursor) & LAST_BUCKET) * this.width;
    } else if (heap.size > 0) this.floor = heap.topKey;
    else return false;
    while (heap.size > 0 && (heap.topKey - this.floor) * this.perWidth < BUCKETS) {
      this.f = heap.topKey;
      this.link(heap.top);
      heap.pop();
    }
    return this.floor < this.cutoff;
  }
}

/** The position of the lowest set bit. */
export function lowestBit(bits: number): number {
  return 31 - Math.clz32(bits & -bits);
}
