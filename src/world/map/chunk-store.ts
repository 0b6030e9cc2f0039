import { EditLog } from '../../core/edit-log.js';
import { Chunk } from './chunk.js';
import type { ChunkGenerator } from './generator.js';
import { Layer } from './layer.js';
import type { Prices } from './legend.js';
import { withinLimits, type Area } from './point.js';
import { SquareMap } from './square-map.js';

/** A world's chunks and costs, as they are or as they once were. */
export interface ChunkSource {
  readonly chunkSize: number;
  readonly prices: Prices;
  /** Loads it if need be. Undefined where there is nothing. */
  chunkAt(column: number, row: number, z: number): Chunk | undefined;
}

/** The layers that were edited between one snapshot and the next, as they were before. */
interface Epoch {
  readonly saved: SquareMap<Layer>;
  next: Epoch | undefined;
}

/** Holds what was pasted and edited for good, and what was generated until it is unloaded. */
export class ChunkStore implements ChunkSource {
  /** An unload is no edit, but finders drop their tables for the chunk. */
  readonly unloads = new EditLog<Area>();
  readonly loaded = new SquareMap<Chunk>();
  private readonly laid = new SquareMap<Layer>();
  /** Only snapshots hold the earlier ones, so one that is never released leaves little behind. */
  private epoch: Epoch | undefined = undefined;
  private snapshots = 0;

  constructor(
    readonly chunkSize: number,
    public prices: Prices,
    readonly generator: ChunkGenerator | undefined,
  ) {}

  /** The column of the chunks that hold an x, or the row of those that hold a y. */
  indexOf(coordinate: number): number {
    return Math.floor(coordinate / this.chunkSize) | 0;
  }

  chunkAt(column: number, row: number, z: number): Chunk | undefined {
    this.generator?.checkIdle('read the world');
    return this.loaded.get(column, row, z) ?? this.load(column, row, z);
  }

  laidAt(column: number, row: number, z: number): Layer | undefined {
    return this.laid.get(column, row, z);
  }

  /** The layer that pastes and edits go to. Ask for it anew before each. */
  edit(column: number, row: number, z: number): Layer {
    const layer =
      this.laid.get(column, row, z) ?? this.laid.add(column, row, z, new Layer(this.areaOf(column, row, z)));
    const saved = this.epoch?.saved;
    if (saved !== undefined && saved.get(column, row, z) === undefined)
      saved.add(column, row, z, layer.copy());
    const chunk = this.generator ? this.loaded.get(column, row, z) : this.chunkAt(column, row, z);
    if (chunk !== undefined) chunk.laid = layer;
    return layer;
  }

  /** Lets go of a layer that has been edited, if it holds nothing any more. */
  prune({ area, isEmpty }: Layer): void {
    if (isEmpty) this.laid.delete(this.indexOf(area.x), this.indexOf(area.y), area.z);
  }

  unload({ area }: Chunk): void {
    this.unloads.add(area);
    this.loaded.delete(this.indexOf(area.x), this.indexOf(area.y), area.z);
  }

  /** The chunks as they are now, whatever is edited, until `release`. An edit copies only its own chunk. */
  snapshot(): ChunkSource & { release(): void } {
    const first: Epoch = { saved: new SquareMap(), next: undefined };
    if (this.epoch !== undefined) this.epoch.next = first;
    this.epoch = first;
    this.snapshots++;
    return {
      chunkSize: this.chunkSize,
      prices: this.prices,
      chunkAt: (column, row, z) => {
        const chunk = this.chunkAt(column, row, z);
        for (let epoch: Epoch | undefined = first; epoch; epoch = epoch.next) {
          const layer = epoch.saved.get(column, row, z);
          if (layer !== undefined) return new Chunk(layer.area, layer, chunk?.generated);
        }
        return chunk;
      },
      release: () => {
        if (--this.snapshots === 0) this.epoch = undefined;
      },
    };
  }

  private load(column: number, row: number, z: number): Chunk | undefined {
    const { generator } = this;
    const laid = this.laid.get(column, row, z);
    if (laid === undefined && generator === undefined) return undefined;
    const area = laid?.area ?? this.areaOf(column, row, z);
    const { width, height } = withinLimits(area);
    if (width <= 0 || height <= 0) return undefined;
    return this.loaded.add(column, row, z, new Chunk(area, laid, generator?.make(area, this.prices)));
  }

  private areaOf(column: number, row: number, z: number): Area {
    const { chunkSize: size } = this;
    return Object.freeze({ x: (column * size) | 0, y: (row * size) | 0, z, width: size, height: size });
  }
}
