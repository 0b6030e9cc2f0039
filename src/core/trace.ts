/** A node of a watched search. */
export interface WatchedNode<Place> {
  readonly at: Place;
  readonly state: 'open' | 'closed';
  /** The cost from the start. */
  readonly g: number;
  /** The estimated cost to the goal. */
  readonly h: number;
  /** g + h. Greedy search goes by h alone, and breadth-first search by the count of steps. */
  readonly f: number;
  /** Where the search came from; undefined at the start. */
  readonly parent: Place | undefined;
}

/** Every opening and closing of one search, in order, so that any moment of it can be shown again. */
export class Trace {
  /** Four numbers an opening: node, parent, g and h. */
  private openings: number[] = [];
  /** An event is an index into `openings`, inverted (~) where that opening is closed. */
  private events: number[] = [];
  /** The index of the event that begins each expansion. */
  private expansions: number[] = [];
  private readonly latest = new Map<number, number>();
  /** A search whose own g is not a cost, as in greedy and breadth-first search, sets this before each opening. */
  stepCost: number | undefined = undefined;

  get expanded(): number {
    return this.expansions.length;
  }

  clear(): void {
    this.openings = [];
    this.events = [];
    this.expansions = [];
    this.latest.clear();
    this.stepCost = undefined;
  }

  opened(node: number, parent: number, g: number, h: number): void {
    const before = this.latest.get(parent);
    if (this.stepCost !== undefined)
      g = (before === undefined ? 0 : this.openings[before + 2]) + this.stepCost;
    this.latest.set(node, this.openings.length);
    this.events.push(this.openings.length);
    this.openings.push(node, parent, g, h);
  }

  closed(node: number): void {
    this.expansions.push(this.events.length);
    this.events.push(~(this.latest.get(node) as number));
  }

  /** The last state of each node that changed after `since` expansions (or ever) and within `until`. */
  read<Place>(placeOf: (node: number) => Place, since: number, until: number): WatchedNode<Place>[] {
    const { openings, events, expansions } = this;
    const end = expansions[until] ?? events.length;
    const last = new Map<number, number>();
    for (let i = since > 0 ? (expansions[since] ?? end) : 0; i < end; i++) {
      last.set(openings[events[i] < 0 ? ~events[i] : events[i]], events[i]);
    }
    return Array.from(last, ([node, event]) => {
      const opening = event < 0 ? ~event : event;
      const [parent, g, h] = openings.slice(opening + 1, opening + 4);
      const state = event < 0 ? 'closed' : 'open';
      return { at: placeOf(node), state, g, h, f: g + h, parent: parent < 0 ? undefined : placeOf(parent) };
    });
  }
}
