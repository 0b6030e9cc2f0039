import { batch, signal, type Signal } from '@preact/signals';
import type { LevelParts, LevelData } from './level-data.js';

/** The other side of one stroke. */
interface Revision {
  readonly levelData: LevelData;
  /** The array that the stroke began on, and the stretch of it that differs, from index `start`. */
  readonly cells: Uint16Array;
  readonly start: number;
  readonly run: Uint16Array;
}

/** The oldest strokes are forgotten once the history holds this many cells. */
const MOST_CELLS_KEPT = 2 ** 26;

/** The milliseconds of a frame that a long edit may take. */
const FRAME_BUDGET = 3;

/** The open level, with undo and redo. Every edit between `begin` and `end` is one stroke. */
export class History {
  /** A new object after every edit. */
  readonly levelData: Signal<LevelData>;
  /** Rises with every finished stroke, undo and redo. */
  readonly strokes = signal(0);
  readonly isStroking = signal(false);
  readonly past = signal<readonly Revision[]>([]);
  readonly future = signal<readonly Revision[]>([]);
  /** An edit that takes more than one frame. Its stroke ends when it does. */
  readonly longEdit = signal<(() => boolean) | undefined>(undefined);
  private before: { levelData: LevelData; cells: Uint16Array } | undefined = undefined;

  /** The field that made the last stroke by typing, and the count of strokes then. */
  private typed: { field: object; strokes: number } | undefined = undefined;

  constructor(levelData: LevelData) {
    this.levelData = signal(levelData);
  }

  /** Starts on another level, with no past. */
  reset(levelData: LevelData): void {
    batch(() => {
      this.cancel();
      this.levelData.value = levelData;
      this.past.value = this.future.value = [];
    });
  }

  begin(): void {
    this.tick(Infinity);
    const levelData = this.levelData.peek();
    this.before ??= { levelData, cells: levelData.cells.slice() };
    this.isStroking.value = true;
  }

  paint(change: (cells: Uint16Array) => void): void {
    this.edit((levelData) => {
      change(levelData.cells);
      return { ...levelData };
    });
  }

  /** @param paintShare Paints a little, and says whether all is done. */
  paintInSlices(paintSlice: () => boolean): void {
    this.begin();
    this.longEdit.value = paintSlice;
    this.tick();
  }

  /** Goes on with the long edit, if there is one. Any other edit first finishes it. */
  tick(milliseconds = FRAME_BUDGET): void {
    const longEdit = this.longEdit.peek();
    if (longEdit === undefined) return;
    const deadline = performance.now() + milliseconds;
    while (!longEdit()) if (performance.now() > deadline) return;
    batch(() => {
      this.longEdit.value = undefined;
      this.levelData.value = { ...this.levelData.peek() };
      this.end();
    });
  }

  /** The level with no long edit left half done, for whatever takes it out of the editor. */
  finished(): LevelData {
    this.tick(Infinity);
    return this.levelData.peek();
  }

  change(parts: Partial<LevelParts>): void {
    this.edit((levelData) => ({ ...levelData, parts: { ...levelData.parts, ...parts } }));
  }

  /** Makes the edit for a keystroke. A run of them in one field is undone as one. */
  type(field: object, edit: () => void): void {
    const [past, strokes] = [this.past.peek(), this.strokes.peek()];
    batch(() => {
      edit();
      const isRun = this.typed?.field === field && this.typed.strokes === strokes && past.length > 0;
      if (isRun && this.strokes.peek() === strokes + 1) this.past.value = past;
      this.typed = { field, strokes: this.strokes.peek() };
    });
  }

  /** Outside a stroke, an edit is a stroke of its own. */
  edit(next: (levelData: LevelData) => LevelData): void {
    this.tick(Infinity);
    const isAlone = this.before === undefined;
    batch(() => {
      this.begin();
      try {
        this.levelData.value = next(this.levelData.peek());
      } finally {
        if (isAlone) this.end();
      }
    });
  }

  /** Takes back the stroke so far, and goes on with it. */
  rewind(): void {
    if (this.before === undefined) return;
    this.before.levelData.cells.set(this.before.cells);
    this.levelData.value = { ...this.before.levelData };
  }

  cancel(): void {
    this.longEdit.value = undefined;
    this.rewind();
    this.end();
  }

  end(): void {
    const { before } = this;
    if (before === undefined || this.longEdit.peek()) return;
    this.before = undefined;
    const { cells, parts, shape } = this.levelData.peek();
    const [start, stop] = differingRun(before.cells, before.levelData.cells);
    const isSame = start === stop && cells === before.levelData.cells && shape === before.levelData.shape;
    batch(() => {
      this.isStroking.value = false;
      if (isSame && parts === before.levelData.parts) return;
      const past = [
        ...this.past.peek(),
        {
          levelData: before.levelData,
          cells: before.levelData.cells,
          start,
          run: before.cells.slice(start, stop),
        },
      ];
      let kept = 0;
      this.past.value = past.slice(
        past.findLastIndex(({ run }) => (kept += run.length) > MOST_CELLS_KEPT) + 1,
      );
      this.future.value = [];
      this.strokes.value++;
    });
  }

  undo(): void {
    this.travel(this.past, this.future);
  }

  redo(): void {
    this.travel(this.future, this.past);
  }

  private travel(from: Signal<readonly Revision[]>, to: Signal<readonly Revision[]>): void {
    this.tick(Infinity);
    const revision = from.peek().at(-1);
    if (revision === undefined || this.before !== undefined) return;
    const { levelData, cells, start, run } = revision;
    const reverse = {
      levelData: this.levelData.peek(),
      cells,
      start,
      run: cells.slice(start, start + run.length),
    };
    cells.set(run, start);
    batch(() => {
      from.value = from.peek().slice(0, -1);
      to.value = [...to.peek(), reverse];
      this.levelData.value = { ...levelData };
      this.strokes.value++;
    });
  }
}

/** The first index at which two arrays differ, and the one after the last. Both are 0 if none does. */
export function differingRun(a: Uint16Array, b: Uint16Array): [start: number, stop: number] {
  // Comparing two cells at a time halves the scan of a large level.
  const pairs = a.length >> 1;
  const [wideA, wideB] = [a, b].map(({ buffer }) => new Int32Array(buffer, 0, pairs));
  let first = 0;
  while (first < pairs && wideA[first] === wideB[first]) first++;
  let last = pairs;
  if (a[a.length - 1] === b[a.length - 1]) while (last > first && wideA[last - 1] === wideB[last - 1]) last--;
  let start = 2 * first;
  let stop = Math.min(a.length, 2 * last + 1);
  while (start < stop && a[start] === b[start]) start++;
  while (stop > start && a[stop - 1] === b[stop - 1]) stop--;
  return start < stop ? [start, stop] : [0, 0];
}
