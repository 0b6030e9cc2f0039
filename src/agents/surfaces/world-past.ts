import type { WorldPoint } from '../../world/map/point.js';
import type { PageTable } from '../../world/tables/page-table.js';
import type { WorldMover } from '../../world/tables/world-mover.js';

const keyOf = ({ x, y, z }: WorldPoint): string => `${x} ${y} ${z}`;

/** Where a mover could stand on a world before its latest edits. Each edit keeps a copy of just its own chunk. */
export class WorldPast {
  private revision = 0;
  /** The world as it was, once it has been edited. */
  private before: PageTable | undefined = undefined;
  /** What a restored run was told in place of that. */
  private restored = new Map<string, WorldPoint>();
  private release: (() => void) | undefined = undefined;

  constructor(private readonly mover: WorldMover) {
    this.forget();
  }

  /** The cells that have closed. */
  get closed(): WorldPoint[] {
    const { world, size, table } = this.mover;
    const closed = new Map(this.restored);
    for (const { x: left, y: top, z, width, height } of world.edits.since(this.revision) ?? []) {
      for (let y = top - size.height + 1; y < top + height; y++) {
        for (let x = left - size.width + 1; x < left + width; x++)
          if (table.costAt(x, y, z) === Infinity && this.wasOpen({ x, y, z }))
            closed.set(keyOf({ x, y, z }), { x, y, z });
      }
    }
    return [...closed.values()];
  }

  set closed(cells: WorldPoint[]) {
    this.forget();
    this.restored = new Map(cells.map((cell) => [keyOf(cell), cell]));
  }

  /** After a change of costs, which may close cells anywhere, it no longer knows. */
  wasOpen(cell: WorldPoint): boolean {
    if (this.mover.world.edits.since(this.revision) === undefined) return false;
    return (
      this.restored.has(keyOf(cell)) || (this.before?.costAt(cell.x, cell.y, cell.z) ?? Infinity) < Infinity
    );
  }

  forget(): void {
    const { mover } = this;
    const { edits, store, revision } = mover.world;
    this.release?.();
    this.revision = revision;
    this.before = undefined;
    this.restored.clear();
    this.release = edits.beforeNextEdit(() => {
      const snapshot = store.snapshot();
      this.before = mover.tableOver(snapshot);
      this.release = snapshot.release;
    });
  }
}
