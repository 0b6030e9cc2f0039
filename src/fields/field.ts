import type { Lattice } from '../cells/geometry/lattice.js';
import type { PixelLayout } from '../cells/geometry/pixel-layout.js';
import { checkPathArray, checkPathFits } from '../cells/search/path-array.js';
import { checkPoint, checkPositive, unexpected } from '../core/check.js';
import { NONE, TOLERANCE } from '../core/frontier.js';
import type { Network } from '../core/network.js';
import type { Point } from '../geometry/point.js';
import { cellNetworkOf } from './arguments.js';
import { DirectionReader } from './direction-reader.js';
import { DirectionSampler } from './direction-sampler.js';
import { FieldDistances, type EndCosts } from './distances.js';
import { nearerTwin, stateAt } from './field-states.js';
import { withFrontier } from './scratch.js';

/** What a field leads to. */
export interface EndSource<Place> {
  /** Rises when the ends change for any reason but an edit to the map. */
  readonly revision: number;
  resolve(): { network: Network<Place>; ends: EndCosts };
  /**
   * Only for ends that edits to steps leave alone, which lets the field be repaired. Brings those that `resolve`
   * gave up to date, and says how they changed; undefined if starting afresh is the quicker.
   */
  shift?(): { removed: readonly number[]; added: readonly number[] } | undefined;
}

const MAX_BANDS = 2 ** 20;
const NO_SHIFT = { removed: [], added: [] };

/**
 * A distance and a next step for every place on a map. Each read first catches up with edits to the map.
 *
 * A field holds 12 bytes for each place, and the fields of one finder share 16 more as scratch memory. Turn costs
 * multiply both by the number of headings plus one, and alternating diagonals double them. Smooth directions add 15
 * bytes for each cell when they are first used.
 */
export class Field<Place> {
  private distances: FieldDistances<Place> | undefined = undefined;
  /** The revisions that the distances hold for. NaN while they are being worked on, which may throw. */
  private mapRevision = NaN;
  private sourceRevision = NaN;
  private sampler: DirectionSampler<Place> | undefined = undefined;
  private directions: DirectionReader<Place> | undefined = undefined;

  /** @internal */
  constructor(
    private readonly finder: object,
    private network: Network<Place>,
    private readonly source: EndSource<Place>,
  ) {
    this.current();
  }

  /**
   * The cost of the cheapest way to a goal. It is Infinity if there is no way, and on a blocked place.
   * @param heading For turn costs: the heading that the mover arrived with. Without it, the first step is no turn.
   * @param diagonalsTaken For alternating diagonals: how many the mover has already taken in this move.
   */
  distanceAt(place: Place, heading?: string, diagonalsTaken?: number): number {
    const distances = this.current();
    const state = this.stateAt(distances, place, heading, diagonalsTaken);
    return state === NONE ? Infinity : distances.values[state];
  }

  /** Where to step, also from a blocked place. Undefined at a goal, and where no goal can be reached. */
  next(place: Place, heading?: string, diagonalsTaken?: number): Place | undefined {
    const distances = this.current();
    const state = this.stateAt(distances, place, heading, diagonalsTaken);
    if (state === NONE) return undefined;
    const isCounted = diagonalsTaken !== undefined;
    const next = distances.next(isCounted ? state : nearerTwin(distances.source, distances.values, state));
    return next === NONE ? undefined : this.network.placeOf(distances.nodeOf(next));
  }

  /** The whole way to a goal, with both ends; empty if there is none. */
  pathFrom(place: Place, heading?: string, diagonalsTaken?: number): Place[] {
    const distances = this.current();
    const { network } = this;
    const state = this.stateAt(distances, place, heading, diagonalsTaken);
    const length = state === NONE ? 0 : distances.trace(state);
    const { traced } = distances;
    if (network.placesOf) return network.placesOf(traced, length);
    const path = new Array<Place>(length);
    for (let i = 0; i < length; i++) path[i] = network.placeOf(traced[i]);
    return path;
  }

  /**
   * As {@link Field.pathFrom} on a grid, but writes the path into `out` as x, y, x, y… and makes no point objects.
   * Gives the number of points. Throws if they do not fit.
   */
  pathInto(
    out: Int32Array | Float32Array | Float64Array,
    place: Place,
    heading?: string,
    diagonalsTaken?: number,
  ): number {
    checkPathArray(out);
    const { lattice } = cellNetworkOf(this.network, 'pathInto');
    const distances = this.current();
    const length = distances.trace(this.stateAt(distances, place, heading, diagonalsTaken));
    checkPathFits(out, length);
    writePoints(out, distances.traced, length, lattice);
    return length;
  }

  /**
   * The direction to walk in from any position on a grid, as a vector of length 1. It blends the flow of the
   * nearest cells, and walls push back.
   *
   * A mover that follows it for at most half a cell between reads never enters a wall or breaks a rule, and
   * arrives. That holds for the mover's centre, or for the top-left cell of a large body.
   *
   * The vector is zero at a goal, where there is no way, off the map, and where the next step is a link.
   * @param position In the pixels of `layout`. With no layout it is in columns and rows, with whole numbers at the
   *   cells' centres.
   * @param layout Hex and staggered grids need one. The direction is then in pixels too. Hexes are taken to have
   *   the default `hexSideLength`. With another, a position near a slanted edge may be read as the neighbouring
   *   hex.
   */
  directionAt(position: Point, layout?: PixelLayout): Point {
    const { x, y } = checkPoint('position', position);
    const pair = Float64Array.of(x, y);
    this.directionsIn(layout).write(pair, pair);
    return { x: pair[0], y: pair[1] };
  }

  /** As {@link Field.directionAt} for a crowd, and with no garbage. Both arrays hold x, y, x, y… */
  directionsInto(out: Float32Array | Float64Array, positions: ArrayLike<number>, layout?: PixelLayout): void {
    if (!(out instanceof Float32Array || out instanceof Float64Array)) {
      throw unexpected('out', out, 'a Float32Array or a Float64Array');
    }
    if (positions?.length % 2 !== 0) throw unexpected('positions', positions, 'an x and a y for each mover');
    if (out.length < positions.length)
      throw unexpected('out.length', out.length, `${positions.length} or more`);
    this.directionsIn(layout).write(out, positions);
  }

  /**
   * Groups the places by distance, like the contours of a map. Band `i` holds those from `i * width` away up to the
   * next band.
   */
  bands(width: number): Place[][] {
    checkPositive('width', width);
    const { values, source } = this.current();
    const bands: Place[][] = [];
    for (let node = 0; node < this.network.nodeCount; node++) {
      const distance = values[node * source.statesPerPlace];
      if (!(distance < Infinity)) continue;
      const band = Math.floor(distance / width / TOLERANCE);
      if (band >= MAX_BANDS) throw unexpected('width', width, `one that gives at most ${MAX_BANDS} bands`);
      while (bands.length <= band) bands.push([]);
      bands[band].push(this.network.placeOf(node));
    }
    return bands;
  }

  /** Catches up with edits at a moment of your choosing, and not at the next read. */
  update(): void {
    this.current();
  }

  /** @internal */
  current(): FieldDistances<Place> {
    const { distances } = this;
    const revision = this.network.refresh();
    const isCurrent = revision === this.mapRevision && this.source.revision === this.sourceRevision;
    return distances !== undefined && isCurrent ? distances : this.catchUp(revision);
  }

  private catchUp(revision: number): FieldDistances<Place> {
    const { network, source, distances: old, sourceRevision } = this;
    const canRepair = source.shift !== undefined && !Number.isNaN(sourceRevision);
    const changed = canRepair ? network.changedSince(this.mapRevision) : undefined;
    this.sourceRevision = NaN;
    const distances = withFrontier(this.finder, (frontier) => {
      const shift = changed && (source.revision === sourceRevision ? NO_SHIFT : source.shift?.());
      if (old !== undefined && changed !== undefined && shift !== undefined) {
        old.repair(new Set([...changed, ...shift.added]), frontier);
        if (shift.removed.length > 0) old.withdraw(shift.removed, frontier);
        return old;
      }
      const { network: view, ends } = source.resolve();
      if (view.grows) this.network = view;
      const fresh = new FieldDistances(view, ends, old);
      fresh.build(frontier);
      return fresh;
    });
    this.mapRevision = revision;
    this.sourceRevision = source.revision;
    this.sampler?.gradients.reset(distances);
    return (this.distances = distances);
  }

  private directionsIn(layout: PixelLayout | undefined): DirectionReader<Place> {
    const distances = this.current();
    this.sampler ??= new DirectionSampler(cellNetworkOf(this.network, 'A direction').lattice, distances);
    if (this.directions === undefined || this.directions.layout !== layout) {
      this.directions = new DirectionReader(this.sampler, layout);
    }
    return this.directions;
  }

  /** NONE for a place that a growing network has not come near. */
  private stateAt(
    distances: FieldDistances<Place>,
    place: Place,
    heading: string | undefined,
    diagonalsTaken: number | undefined,
  ): number {
    const { network } = this;
    const node = network.knownNodeOf?.(place, 'place') ?? network.nodeOf(place, 'place');
    const state = stateAt(network, distances.source, node, heading, diagonalsTaken);
    return node === NONE || state >= distances.values.length ? NONE : state;
  }
}

/** Writes cells as x, y, x, y… Each `| 0` keeps the loop in integers. */
function writePoints(out: Record<number, number>, cells: Int32Array, count: number, lattice: Lattice): void {
  const width = lattice.width | 0;
  const left = lattice.origin.x | 0;
  const top = lattice.origin.y | 0;
  for (let i = 0; i < count; i++) {
    const cell = cells[i];
    const row = (cell / width) | 0;
    out[i << 1] = (cell - Math.imul(row, width) + left) | 0;
    out[(i << 1) | 1] = (row + top) | 0;
  }
}
