import { endpointsOf, type LevelData } from '../level/level-data.js';
import {
  idle,
  type SearchResponse,
  type Outcome,
  type Overlay,
  type Pause,
  type SearchRequest,
} from './messages.js';
import { SyncedLevel } from './synced-level.js';
import { algorithmsShown, moverOptions, sightOptions, stepOptions } from './mover.js';
import type { Settings } from './settings.js';
import { searchMesh, searchWaypoints } from './waypoints-and-mesh.js';
import { searchTiles, WHY } from './tiles.js';
import { fieldOverlay, rangeOverlay, regionsOverlay, sightOverlay, splitOverlay } from './overlays.js';
import { AgentSimulation, type AgentStep, type AgentState } from './agent-simulation.js';

/** Milliseconds of work between looks at the message queue. */
const YIELD_INTERVAL = 20;
/** A response that is out of date is still finished if it takes less than this, or painting would show none. */
const ABANDON_AFTER = 250;

class Abandoned extends Error {}

/** Answers requests to search a level, one at a time. It runs in a worker, so no search holds up a frame. */
export class SearchService {
  private synced: SyncedLevel | undefined = undefined;
  private simulation: AgentSimulation | undefined = undefined;
  private isOutdated = false;

  /** Undefined if it was given up for a newer request. */
  async respond(request: SearchRequest): Promise<SearchResponse | undefined> {
    const began = performance.now();
    let resumed = began;
    this.isOutdated = false;
    const pause = async (): Promise<void> => {
      if (performance.now() - resumed < YIELD_INTERVAL) return;
      await new Promise((resume) => setTimeout(resume));
      resumed = performance.now();
      if (this.isOutdated && resumed - began > ABANDON_AFTER) throw new Abandoned();
    };
    try {
      return await respondOn(this.sync(request.levelData), request, pause);
    } catch (error) {
      if (error instanceof Abandoned) return undefined;
      throw error;
    }
  }

  /** Says that a newer request is waiting. */
  outdate(): void {
    this.isOutdated = true;
  }

  /** Moves agents on by some seconds of real time, or else by one turn. */
  moveAgents(
    levelData: LevelData,
    settings: Settings,
    agents: readonly AgentState[],
    seconds?: number,
  ): AgentStep {
    const synced = this.sync(levelData);
    const finder = synced.finder(stepOptions(levelData, settings));
    if (this.simulation?.finder !== finder) this.simulation = new AgentSimulation(finder, synced.geometry);
    return seconds === undefined ? this.simulation.turn(agents) : this.simulation.walk(agents, seconds);
  }

  private sync(levelData: LevelData): SyncedLevel {
    return (this.synced = this.synced?.sync(levelData) ?? new SyncedLevel(levelData));
  }
}

async function respondOn(synced: SyncedLevel, request: SearchRequest, pause: Pause): Promise<SearchResponse> {
  const { levelData, settings } = request;
  const { from, goals } = endpointsOf(levelData);
  const hasEnd = goals.length > 0;
  const endpoints = from && hasEnd ? { from, goals } : undefined;
  const missing = idle(
    `Place ${[!from && 'a Start', !hasEnd && 'an End'].filter(Boolean).join(' and ')} to see a path.`,
  );
  if (settings.mode === 'mesh')
    return { outcomes: [missing], ...(await searchMesh(synced, endpoints, settings.radius, pause)) };

  const outcomes: Outcome[] = [];
  for (const algorithm of algorithmsShown(settings)) {
    if (!endpoints) outcomes.push(missing);
    else if (settings.mode === 'waypoints')
      outcomes.push(await searchWaypoints(synced, endpoints, algorithm, pause));
    else outcomes.push(await searchTiles(synced, request, endpoints, algorithm, pause));
  }
  if (settings.mode === 'waypoints') return { outcomes };

  const { geometry } = synced;
  const finder = synced.finder(moverOptions(levelData, settings));
  const { overlay: kind } = settings;
  const isSplit = outcomes[0].why === WHY.separate || outcomes[0].why === WHY.tightWay;
  let overlay: Overlay | undefined;
  if (kind === 'regions') overlay = regionsOverlay(finder, geometry);
  else if (kind === 'range') overlay = from && rangeOverlay(finder, geometry, from, settings.range);
  else if (kind === 'sight')
    overlay = from && sightOverlay(finder, geometry, from, settings.sight, sightOptions(levelData, settings));
  else if (kind !== 'none') overlay = hasEnd ? fieldOverlay(kind, finder, geometry, goals, from) : undefined;
  else if (endpoints && isSplit) overlay = splitOverlay(finder, geometry, endpoints);
  return { outcomes, overlay };
}
