/** Below 0 if `a` comes first. */
export type Comparison<Item> = (a: Item, b: Item) => number;

/** A priority queue for finders of your own. It gives its least item first. */
export class Heap<Item = unknown> {
  /** A binary heap: the item at i is no less than the one at (i - 1) >> 1. */
  nodes: Item[] = [];

  constructor(public cmp: Comparison<Item> = (a, b) => (a < b ? -1 : Number(a > b))) {}

  push(item: Item): void {
    this.raise(this.nodes.push(item) - 1);
  }

  pop(): Item | undefined {
    const last = this.nodes.pop();
    return this.empty() ? last : this.replace(last as Item);
  }

  peek(): Item | undefined {
    return this.nodes[0];
  }

  /** Pops, and then pushes. */
  replace(item: Item): Item | undefined {
    const [least] = this.nodes;
    this.nodes[0] = item;
    this.lower(0);
    return least;
  }

  /** Pushes, and then pops. */
  pushpop(item: Item): Item {
    return !this.empty() && this.cmp(this.nodes[0], item) < 0 ? (this.replace(item) as Item) : item;
  }

  /** Call it after an item's priority has changed. */
  updateItem(item: Item): void {
    const index = this.nodes.indexOf(item);
    if (index >= 0) this.lower(this.raise(index));
  }

  /** Call it after many have. */
  heapify(): void {
    this.nodes.sort(this.cmp);
  }

  contains(item: Item): boolean {
    return this.nodes.includes(item);
  }

  clear(): void {
    this.nodes = [];
  }

  empty(): boolean {
    return this.nodes.length === 0;
  }

  size(): number {
    return this.nodes.length;
  }

  clone(): Heap<Item> {
    return Object.assign(new Heap(this.cmp), { nodes: this.toArray() });
  }

  toArray(): Item[] {
    return this.nodes.slice();
  }

  private raise(index: number): number {
    const { nodes, cmp } = this;
    const item = nodes[index];
    for (let above; index > 0 && cmp(item, nodes[(above = (index - 1) >> 1)]) < 0; index = above)
      nodes[index] = nodes[above];
    nodes[index] = item;
    return index;
  }

  private lower(index: number): void {
    const { nodes, cmp } = this;
    const item = nodes[index];
    for (let below; (below = 2 * index + 1) < nodes.length; index = below) {
      if (below + 1 < nodes.length && cmp(nodes[below + 1], nodes[below]) < 0) below++;
      if (cmp(nodes[below], item) >= 0) break;
      nodes[index] = nodes[below];
    }
    nodes[index] = item;
  }
}

const { push: insert, peek, contains: has, clone: copy } = Heap.prototype;
Object.assign(Heap.prototype, { insert, top: peek, front: peek, has, copy });
