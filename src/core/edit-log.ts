/** Past this many remembered edits the older half is forgotten, and whoever missed it rebuilds. */
const MEMORY = 1 << 15;

/**
 * Which nodes were edited, in order. Readers keep the last revision they saw, so nobody subscribes.
 * An edit is logged, or at least announced, before it is made.
 */
export class EditLog<Node = number> {
  /** Rises with every edit. */
  revision = 0;
  private nodes: Node[] = [];
  private readonly holders = new Set<() => unknown>();

  /** Lets a reader that must go on seeing things as they are put off its copy. What this gives calls that off. */
  beforeNextEdit(takeCopy: () => unknown): () => void {
    this.holders.add(takeCopy);
    return () => this.holders.delete(takeCopy);
  }

  /** Says that an edit is about to be made. */
  announce(): void {
    if (this.holders.size === 0) return;
    for (const takeCopy of this.holders) takeCopy();
    this.holders.clear();
  }

  add(node: Node): void {
    this.announce();
    if (this.nodes.length === MEMORY) this.nodes = this.nodes.slice(MEMORY / 2);
    this.nodes.push(node);
    this.revision++;
  }

  /** Records an edit that may touch any node. */
  addAll(): void {
    this.announce();
    this.nodes = [];
    this.revision++;
  }

  /** The nodes edited after `revision`, perhaps with repeats; undefined if any node may have been. */
  since(revision: number): Node[] | undefined {
    const first = this.nodes.length - (this.revision - revision);
    return first < 0 ? undefined : this.nodes.slice(first);
  }
}
