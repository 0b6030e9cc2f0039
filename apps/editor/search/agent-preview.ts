import { batch, computed, effect, signal, type ReadonlySignal } from '@preact/signals';
import type { Remote } from 'comlink';
import type { Point } from 'pathwright';
import { geometryOf, minus, type GridGeometry } from '../level/geometry.js';
import type { History } from '../level/history.js';
import { endpointsOf, isSamePoint } from '../level/level-data.js';
import type { AgentStatus, AgentStep } from './agent-simulation.js';
import type { SearchService } from './service.js';
import type { Settings } from './settings.js';

export interface PreviewAgent {
  /** The cell that it was dropped on, and its goal: undefined for the nearest End. */
  readonly home: Point;
  readonly goal: Point | undefined;
  /** In level pixels: where it is, where it was a step ago, and the way that it last moved. */
  readonly pixel: Point;
  readonly was: Point;
  readonly facing: Point;
  readonly status: AgentStatus;
}

export const PACES = { turns: 'In turns', free: 'In real time' } as const;

/** The seconds that a turn is shown for, and that a step in real time lasts. */
const STEP_SECONDS = 1 / 6;

/** Agents that try the level out. They are no part of it, and are not saved. */
export class AgentPreview {
  readonly agents = signal<readonly PreviewAgent[]>([]);
  readonly isEmpty = computed(() => this.agents.value.length === 0);
  readonly pace = signal<keyof typeof PACES>('turns');
  /** Turns or seconds so far, by the pace. */
  readonly elapsed = signal(0);
  readonly isPlaying = signal(false);
  /** How far the latest step has been shown, from 0 to 1. */
  readonly interpolation = signal(1);
  private isPlanning = false;
  /** Seconds of real time that have passed, and are not yet simulated. */
  private accumulator = 0;

  constructor(
    private readonly searchService: Pick<Remote<SearchService>, 'moveAgents'>,
    private readonly history: History,
    private readonly settings: ReadonlySignal<Settings>,
    private readonly showError: (message: string) => void,
  ) {
    const shape = computed(() => history.levelData.value.shape);
    effect(() => {
      void shape.value;
      this.clear();
    });
  }

  private get geometry(): GridGeometry {
    return geometryOf(this.history.levelData.peek().shape);
  }

  /** Drops an agent on a cell, or gives the one that is there another goal. */
  drop(cell: Point, goal?: Point): void {
    const agents = this.agents.peek();
    const there = this.agentAt(cell);
    this.agents.value = there
      ? agents.map((agent) => (agent === there ? { ...agent, goal, status: 'moving' } : agent))
      : [...agents, this.atHome({ home: cell, goal })];
  }

  /** Whether there was one to remove. */
  remove(cell: Point): boolean {
    const there = this.agentAt(cell);
    if (there) this.agents.value = this.agents.peek().filter((agent) => agent !== there);
    return there !== undefined;
  }

  /** Sends everyone home. Of two that were dropped on one cell at different times, the later stays. */
  rewind(pace = this.pace.peek()): void {
    const byHome = new Map(this.agents.peek().map((agent) => [`${agent.home.x} ${agent.home.y}`, agent]));
    this.clear();
    this.pace.value = pace;
    this.agents.value = Array.from(byHome.values(), (agent) => this.atHome(agent));
  }

  clear(): void {
    this.agents.value = [];
    this.elapsed.value = this.accumulator = 0;
    this.isPlaying.value = false;
  }

  /** Plays one turn, or some real time. Play stops once nobody is still trying. */
  async step(seconds = STEP_SECONDS): Promise<void> {
    if (this.isPlanning) return;
    const [agents, levelData, isInTurns] = [
      this.agents.peek(),
      this.history.levelData.peek(),
      this.pace.peek() === 'turns',
    ];
    const ends = endpointsOf(levelData).goals;
    const states = agents.map(({ pixel, goal }) => ({ pixel, goals: goal ? [goal] : ends }));
    this.isPlanning = true;
    this.accumulator = 0;
    try {
      const { agents: after, isAtRest } = await this.searchService.moveAgents(
        levelData,
        this.settings.peek(),
        states,
        isInTurns ? undefined : seconds,
      );
      if (agents !== this.agents.peek()) return;
      batch(() => {
        this.agents.value = agents.map((agent, index) => moved(agent, after[index]));
        if (isAtRest) this.isPlaying.value = false;
        else this.elapsed.value += isInTurns ? 1 : seconds;
        this.interpolation.value = isInTurns || !this.isPlaying.peek() ? 0 : 1;
      });
    } catch (error) {
      this.isPlaying.value = false;
      this.showError((error as Error).message);
    } finally {
      this.isPlanning = false;
    }
  }

  tick(seconds: number): void {
    this.interpolation.value = Math.min(1, this.interpolation.peek() + seconds / STEP_SECONDS);
    this.accumulator = Math.min(STEP_SECONDS, this.accumulator + seconds);
    if (this.interpolation.peek() === 1 && this.isPlaying.peek() && this.accumulator > 0)
      void this.step(this.accumulator);
  }

  private agentAt(cell: Point): PreviewAgent | undefined {
    return this.agents.peek().find(({ pixel }) => isSamePoint(this.geometry.layout.toCell(pixel), cell));
  }

  private atHome({ home, goal }: Pick<PreviewAgent, 'home' | 'goal'>): PreviewAgent {
    const pixel = this.geometry.layout.toPixel(home);
    return { home, goal, pixel, was: pixel, facing: { x: 0, y: -1 }, status: 'moving' };
  }
}

function moved(agent: PreviewAgent, { pixel, status }: AgentStep['agents'][number]): PreviewAgent {
  const facing = isSamePoint(pixel, agent.pixel) ? agent.facing : minus(pixel, agent.pixel);
  return { ...agent, pixel, was: agent.pixel, facing, status };
}
