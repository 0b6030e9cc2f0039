import type { Algorithm, Point, Search } from 'pathwright';
import type { GridGeometry } from '../level/geometry.js';
import type { Pause } from './messages.js';

/** Every opening and closing of a cell in one search, in order. Each typed array but `steps` is by event. */
export interface Timeline {
  /** The numbers that mean something in this search. It goes by the last, unless it is breadth-first. */
  readonly numbers: readonly ('g' | 'h' | 'f')[];
  /** How many events have happened after each number of expansions, from none. */
  readonly steps: Int32Array;
  readonly cells: Int32Array;
  /** The cell that the search came from, or -1. */
  readonly parents: Int32Array;
  /** OPEN or CLOSED. */
  readonly states: Uint8Array;
  readonly g: Float32Array;
  readonly h: Float32Array;
  /** The same cell's event before this one, or -1: what going backwards restores. */
  readonly earlier: Int32Array;
}

export const OPEN = 1;
export const CLOSED = 2;

/** A longer search is recorded only this far. */
export const MOST_STEPS = 50_000;

/** Reads a finished, watched search. */
export async function record(
  search: Search<Point, unknown>,
  algorithm: Algorithm,
  geometry: GridGeometry,
  pause: Pause,
): Promise<Timeline> {
  const [steps, cells, parents, states, g, h, earlier] = Array.from({ length: 7 }, (): number[] => []);
  const latest = new Map<number, number>();
  for (let step = 0; step <= search.expanded; step++) {
    for (const node of search.nodes(step, Math.max(0, step - 1))) {
      const cell = geometry.indexOf(node.at.x, node.at.y);
      earlier.push(latest.get(cell) ?? -1);
      latest.set(cell, cells.length);
      cells.push(cell);
      parents.push(node.parent ? geometry.indexOf(node.parent.x, node.parent.y) : -1);
      states.push(node.state === 'open' ? OPEN : CLOSED);
      g.push(node.g);
      h.push(node.h);
    }
    steps.push(cells.length);
    if (step % 4096 === 4095) await pause();
  }
  return {
    numbers: algorithm === 'greedy' ? ['g', 'h'] : algorithm === 'bfs' ? ['g'] : ['g', 'h', 'f'],
    steps: new Int32Array(steps),
    cells: new Int32Array(cells),
    parents: new Int32Array(parents),
    states: new Uint8Array(states),
    g: new Float32Array(g),
    h: new Float32Array(h),
    earlier: new Int32Array(earlier),
  };
}

/** A position in a timeline. Moving costs only the events in between, in either direction. */
export class Playhead {
  /** By cell: 0, OPEN or CLOSED. */
  readonly states: Uint16Array;
  /** By cell, its latest event. It only counts where the state is not 0. */
  readonly events: Int32Array;
  /** The cell that was expanded last, or -1. */
  current = -1;
  private timeline: Timeline | undefined = undefined;
  private applied = 0;

  constructor(cellCount: number) {
    this.states = new Uint16Array(cellCount);
    this.events = new Int32Array(cellCount);
  }

  seek(timeline: Timeline, wanted: number): void {
    const { states, events } = this;
    if (timeline !== this.timeline) {
      states.fill(0);
      this.timeline = timeline;
      this.applied = 0;
    }
    const { steps, cells, earlier } = timeline;
    const step = Math.min(wanted, steps.length - 1);
    for (; this.applied < steps[step]; this.applied++) {
      events[cells[this.applied]] = this.applied;
      states[cells[this.applied]] = timeline.states[this.applied];
    }
    while (this.applied > steps[step]) {
      const event = earlier[--this.applied];
      events[cells[this.applied]] = event;
      states[cells[this.applied]] = event < 0 ? 0 : timeline.states[event];
    }
    const closing = step > 0 ? timeline.states.indexOf(CLOSED, steps[step - 1]) : -1;
    this.current = closing < 0 ? -1 : cells[closing];
  }
}
