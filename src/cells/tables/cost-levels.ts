/** So many of the lowest levels are always known, and up to twice as many are kept. */
export const KNOWN_LEVELS = 4;

/** A map's terrains are taken to be so many of its commonest costs, which are told apart by a hash of 8 bits. */
const COMMON_COSTS = 16;
const HASHES = 256;

/** What one step of length 1 into each cheaper cell would save on a level's cost. */
export function savingBelow(costs: readonly number[], counts: readonly number[], level: number): number {
  let saving = 0;
  for (let cheap = 0; cheap < level; cheap++) saving += counts[cheap] * (costs[level] - costs[cheap]);
  return saving;
}

/** How many open cells have each of the lowest costs, and how many have an uncommon one. */
export class CostLevels {
  /** Rising. No cell has a cost that lies between two, or below the first. */
  costs: number[] = [];
  counts: number[] = [];
  /** How many cells cost more than the last. */
  private dearer = 0;
  private readonly byHash = new Int32Array(HASHES);
  private hashesUsed = 0;

  /** About how many cells have none of the commonest costs, as under a layer that falls off with distance. */
  countOdd(): number {
    if (this.hashesUsed <= COMMON_COSTS) return 0;
    const rarest = this.byHash.slice().sort().subarray(0, -COMMON_COSTS);
    return rarest.reduce((sum, count) => sum + count);
  }

  get isUniform(): boolean {
    return this.costs.length <= 1 && this.dearer === 0;
  }

  /** Whether levels have emptied, and those above them are not known. */
  get needsRecount(): boolean {
    return this.dearer > 0 && this.costs.length < KNOWN_LEVELS;
  }

  /** Counts cells in, or with a change below 0 out. */
  count(cost: number, change: number): void {
    const { costs, counts, byHash } = this;
    const hash = Math.imul(cost * 65537, 0x9e3779b1) >>> 24;
    this.hashesUsed += Number(byHash[hash] === 0) - Number((byHash[hash] += change) === 0);
    let level = 0;
    while (level < costs.length && costs[level] < cost) level++;
    if (level === costs.length && (this.dearer > 0 || level === 2 * KNOWN_LEVELS)) this.dearer += change;
    else if (costs[level] !== cost) {
      costs.splice(level, 0, cost);
      counts.splice(level, 0, change);
      if (costs.length <= 2 * KNOWN_LEVELS) return;
      costs.pop();
      this.dearer += counts.pop() as number;
    } else if ((counts[level] += change) === 0) {
      costs.splice(level, 1);
      counts.splice(level, 1);
    }
  }

  /** Counts in each run of equal costs. */
  countAll(costs: Float64Array): void {
    for (let first = 0, end = 0; first < costs.length; first = end) {
      while (end < costs.length && costs[end] === costs[first]) end++;
      if (costs[first] < Infinity) this.count(costs[first], end - first);
    }
  }
}
