import { checkFlag, checkNoOptions, checkObject, checkOptions, show, unexpected } from '../core/check.js';
import { complete, Job, type Work } from '../core/job.js';
import { QueryDriver } from '../core/query-driver.js';
import { FrontierPool, Search, SEARCH_OPTIONS, type SearchOptions } from '../core/search.js';
import { nearest } from '../core/spelling.js';
import type { BaseNavMesh } from './base-mesh.js';
import { checkList, RADIUS_ADVICE } from './input.js';
import { MeshMover } from './search/mover.js';
import { prepareMesh } from './search/preparation.js';
import { MeshProblem, type NavMeshResult } from './search/problem.js';

/** Options for one kind of mover on a mesh. */
export interface NavMeshFinderOptions {
  /**
   * What a unit of length costs in each area, by the area's name. Other ground costs 1. Infinity keeps the mover
   * out, so no path starts or ends there.
   *
   * Where costs differ, a path is within 1% of the cheapest. No exact method is known, so the search samples the
   * borders between costs.
   */
  readonly costs?: Readonly<Record<string, number>>;
}

/** Options for one query on a mesh. */
export interface NavMeshFindOptions extends SearchOptions {
  /** If no goal can be reached, go to the nearest point that can. If the budget runs out, give the best path so far. */
  readonly closest?: boolean;
  /** List in the result the polygons that the path crosses. */
  readonly polygons?: boolean;
}

const OPTIONS = [...SEARCH_OPTIONS, 'closest', 'polygons'];

/** What the finders of flat meshes and of those in 3D both do. They see edits to the mesh without being told. */
export abstract class BaseNavMeshFinder<Place> {
  private readonly frontiers = new FrontierPool();
  private readonly mover: MeshMover<Place>;

  constructor(mesh: BaseNavMesh<Place>, options: NavMeshFinderOptions) {
    checkObject('options', options);
    if ('radius' in options) throw new TypeError(`A finder takes no radius; ${RADIUS_ADVICE}`);
    checkOptions('options', options, ['costs']);
    this.mover = new MeshMover(mesh.store, checkAreaCosts(options.costs, mesh.store.areaNames()));
  }

  /** Whether `prepare()` has run, and is still of use. It is false while a way is open that was not open then. */
  get isPrepared(): boolean {
    return this.mover.prepared?.landmarks !== undefined;
  }

  /** @internal Whether there is any area that it keeps out of. */
  get shunsAreas(): boolean {
    return [...this.mover.costs.values()].includes(Infinity);
  }

  /**
   * The shortest path to a point on the mesh, or to the nearest of several. Either end may be on an edge or a
   * corner, or off the mesh by up to twice the tolerance. A goal on another island takes no expansions.
   */
  find(from: Place, to: Place | readonly Place[], options: NavMeshFindOptions = {}): NavMeshResult<Place> {
    // A query on a mesh calls none of the caller's code, so nothing can be edited under it, and it needs no driver.
    return new Search(this.problemFor(from, to, options), this.frontiers, options).finish();
  }

  /**
   * The same search in slices. You may edit the mesh between them. With `watch: true`, `nodes()` lists the corners
   * that the search has opened, and the most promising point of each view that it has queued.
   */
  begin(
    from: Place,
    to: Place | readonly Place[],
    options: NavMeshFindOptions = {},
  ): Search<Place, NavMeshResult<Place>> {
    return new Search(new QueryDriver(this.problemFor(from, to, options)), this.frontiers, options);
  }

  /** What a unit of length costs this mover in an area, or on plain ground. */
  costOf(area: string | undefined): number {
    return this.mover.costs.get(area) ?? 1;
  }

  /**
   * Spends time once to make long searches faster. Answers stay exact after any edit. It does not help while a way
   * is open that was not open then, and never helps a finder with a cost below 1.
   */
  prepare(...extra: []): void {
    checkNoOptions('prepare', extra);
    complete(this.preparing());
  }

  /** The work of `prepare`, to run in slices. Searches and edits may go on meanwhile. */
  beginPrepare(...extra: []): Job {
    checkNoOptions('beginPrepare', extra);
    return new Job(this.preparing());
  }

  private problemFor(
    from: Place,
    to: Place | readonly Place[],
    options: NavMeshFindOptions,
  ): MeshProblem<Place> {
    checkOptions('options', options, OPTIONS);
    const { check } = this.mover.store.space;
    const query = {
      start: check('start', from),
      goals: Array.isArray(to) ? checkList('goal', to as Place[], check) : [check('goal', to as Place)],
      wantsClosest: checkFlag('closest', options.closest),
      wantsPolygons: checkFlag('polygons', options.polygons),
      isWatched: options.watch === true,
    };
    return new MeshProblem(this.mover, query);
  }

  private *preparing(): Work {
    this.mover.prepared = yield* prepareMesh(this.mover.store);
  }
}

/** A name that the mesh does not have yet is let through, unless it looks like a slip for one that it has. */
function checkAreaCosts(
  costs: NavMeshFinderOptions['costs'] = {},
  known: ReadonlySet<string>,
): Map<string, number> {
  checkObject('costs', costs, 'an object such as { mud: 3 }');
  if (costs instanceof Map) throw new TypeError('costs is a Map, but expected a plain object');
  for (const [name, cost] of Object.entries(costs)) {
    if (!(typeof cost === 'number' && ((cost >= 1e-6 && cost <= 1e12) || cost === Infinity))) {
      throw unexpected(`costs[${show(name)}]`, cost, 'a cost from 1e-6 to 1e12, or Infinity to keep out');
    }
    const meant = known.has(name) ? undefined : nearest(name, known);
    if (meant !== undefined && !(meant in costs)) {
      throw new TypeError(
        `costs has ${show(name)}, but the mesh has no such area; did you mean ${show(meant)}?`,
      );
    }
  }
  return new Map(Object.entries(costs));
}
