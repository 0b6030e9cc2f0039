interface Entry<Value> {
  readonly column: number;
  readonly row: number;
  readonly z: number;
  value: Value;
  /** Another entry with the same hash. */
  next: Entry<Value> | undefined;
}

/** A small integer, which a `Map` looks up without making garbage. */
export function hashOf(column: number, row: number, z: number): number {
  const sum = Math.imul(column, 0x27d4eb2f) + Math.imul(row, 0x9e3779b1) + Math.imul(z, 0x85ebca6b);
  return (sum ^ (sum >>> 15)) & 0x3fffffff;
}

/** Values by the column, row and floor of a square of the world, such as a chunk. */
export class SquareMap<Value> {
  private readonly entries = new Map<number, Entry<Value>>();

  get(column: number, row: number, z: number): Value | undefined {
    let entry = this.entries.get(hashOf(column, row, z));
    while (entry !== undefined && (entry.column !== column || entry.row !== row || entry.z !== z))
      entry = entry.next;
    return entry?.value;
  }

  /** The square must have no value yet. */
  add(column: number, row: number, z: number, value: Value): Value {
    const hash = hashOf(column, row, z);
    this.entries.set(hash, { column, row, z, value, next: this.entries.get(hash) });
    return value;
  }

  delete(column: number, row: number, z: number): void {
    const hash = hashOf(column, row, z);
    let entry = this.entries.get(hash);
    this.entries.delete(hash);
    for (; entry !== undefined; entry = entry.next) {
      if (entry.column !== column || entry.row !== row || entry.z !== z)
        this.add(entry.column, entry.row, entry.z, entry.value);
    }
  }

  *values(): Generator<Value> {
    for (const first of this.entries.values()) {
      for (let entry: Entry<Value> | undefined = first; entry; entry = entry.next) yield entry.value;
    }
  }
}
