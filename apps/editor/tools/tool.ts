import { effect, signal } from '@preact/signals';
import type { Point } from 'pathwright';
import { geometryOf, type GridGeometry } from '../level/geometry.js';
import type { History } from '../level/history.js';
import { WALL, type LevelParts } from '../level/level-data.js';
import type { AgentPreview } from '../search/agent-preview.js';

export type ToolName =
  | 'brush'
  | 'line'
  | 'rectangle'
  | 'fill'
  | 'erase'
  | 'pick'
  | 'start'
  | 'end'
  | 'marker'
  | 'link'
  | 'oneWay'
  | 'agent'
  | 'waypoint'
  | 'edge'
  | 'obstacle'
  | 'removeWaypoint'
  | 'removeObstacle';

/** Where a pointer or the keyboard's cursor is. It may be outside the level. */
export interface ToolInput {
  readonly cell: Point;
  /** In level pixels. */
  readonly pixel: Point;
  /** How near a point must be to count as hit, in level pixels. A finger gets more than a mouse. */
  readonly reach: number;
  readonly isShifted: boolean;
}

/** What a tool does between a press and its release. All of it is one stroke in the history. */
export interface Gesture {
  move?(input: ToolInput): void;
  end?(input: ToolInput): void;
}

/** Called at a press. */
export type Tool = (toolbox: Toolbox, input: ToolInput) => Gesture | undefined;

export const LARGEST_BRUSH = 15;

/** What tools work on, and what they remember between strokes. */
export class Toolbox {
  readonly tool = signal<ToolName>('brush');
  readonly terrain = signal(WALL);
  readonly brushSize = signal(1);
  /** The positions so far of an unfinished link, edge or obstacle. */
  readonly pending = signal<readonly Point[]>([]);
  /** The points that Undo has taken, in order. They can be redone only while `pending` is the list that it left. */
  private readonly undone = signal<{ left: readonly Point[]; points: readonly Point[] } | undefined>(
    undefined,
  );
  /** Where the last brush stroke ended, for a straight line from there. */
  lastPainted: Point | undefined = undefined;

  constructor(
    readonly history: History,
    readonly agentPreview: AgentPreview,
  ) {
    let last = history.levelData.peek();
    // Pending points mean nothing once the cells have shifted, or the waypoints have changed under an edge.
    effect(() => {
      const { shape, parts } = history.levelData.value;
      const isStale =
        shape !== last.shape ||
        (this.tool.peek() === 'edge' && parts.waypoints.nodes !== last.parts.waypoints.nodes);
      if (isStale) this.undone.value = undefined;
      if (isStale && this.pending.peek().length > 0) this.pending.value = [];
      last = history.levelData.peek();
    });
  }

  get geometry(): GridGeometry {
    return geometryOf(this.history.levelData.peek().shape);
  }

  get parts(): LevelParts {
    return this.history.levelData.peek().parts;
  }

  /** The chosen terrain. An undo may have taken it from the palette, and then it is the last one. */
  get activeTerrain(): number {
    return Math.min(this.terrain.value, this.parts.terrains.length - 1);
  }

  get usesBrush(): boolean {
    return ['brush', 'line', 'erase'].includes(this.tool.value);
  }

  get canUndo(): boolean {
    return this.pending.value.length > 0 || this.history.past.value.length > 0;
  }

  get canRedo(): boolean {
    return this.redoable.length > 0 || this.history.future.value.length > 0;
  }

  private get redoable(): readonly Point[] {
    const undone = this.undone.value;
    return undone?.left === this.pending.value ? undone.points : [];
  }

  /** Takes back the last point of an unfinished shape, or else the last stroke. */
  undo(): void {
    const pending = this.pending.peek();
    if (pending.length > 0)
      return this.setPending(pending.slice(0, -1), [...pending.slice(-1), ...this.redoable]);
    this.undone.value = undefined;
    this.history.undo();
  }

  redo(): void {
    const [point, ...others] = this.redoable;
    if (point) this.setPending([...this.pending.peek(), point], others);
    else this.history.redo();
  }

  private setPending(left: readonly Point[], points: readonly Point[]): void {
    this.pending.value = left;
    this.undone.value = { left, points };
  }

  choose(tool: ToolName): void {
    this.tool.value = tool;
    this.pending.value = [];
  }

  resizeBrush(by: number): void {
    this.brushSize.value = Math.max(1, Math.min(LARGEST_BRUSH, this.brushSize.peek() + by));
  }

  /** Picks a terrain, and a tool that paints with it. */
  chooseTerrain(terrain: number): void {
    this.terrain.value = terrain;
    if (!['line', 'rectangle', 'fill'].includes(this.tool.peek())) this.choose('brush');
  }
}
