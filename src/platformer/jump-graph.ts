import { checkNoOptions, checkObject, checkOptions, checkPoint } from '../core/check.js';
import { TableSync, type DerivedTable } from '../core/table-sync.js';
import type { Point } from '../geometry/point.js';
import { Graph, GraphFinder, type Edge, type GraphResult } from '../graph/index.js';
import { SKIN, type PlatformMap } from './map.js';
import { CellMoves, type Move } from './moves.js';
import { Physics, type Body, type Character } from './physics.js';

/** An edge of a jump graph. Its cost is in frames, and its `data` says how to carry it out. */
export type JumpEdge = Edge<Point, Move>;

/** Options of {@link JumpGraph.find}. */
export interface RouteOptions {
  /** If the goal cannot be reached, give the way to the cell nearest to it, as `'partial'`. */
  readonly closest?: boolean;
  /** Stop as `'exhausted'` after this many expansions. */
  readonly maxExpansions?: number;
}

/**
 * The walks, falls, jumps and climbs that one character can make on a map, between the cells where it can rest. It
 * sees edits to the map without being told, and rebuilds the columns within jumping range when it is next used.
 *
 * It tries three kinds of flight:
 * - straight for a column, from the middle of a cell or from the brink of a ledge;
 * - up, and then across;
 * - out and back, round an overhang or under a ledge.
 */
export class JumpGraph {
  /** Carries out the edges' controls. */
  readonly physics: Physics;
  private readonly graph = new Graph<Point, Move>();
  private readonly graphFinder = new GraphFinder(this.graph);
  /** One object a cell, by index: these are the graph's keys. */
  private readonly nodes = new Map<number, Point>();
  /** For each column, the edges that start in it, and how far away an edit may change them. */
  private readonly columns: { readonly edges: JumpEdge[]; readonly reach: number }[] = [];
  private readonly sync: TableSync;

  constructor(
    readonly map: PlatformMap,
    character: Character,
    ...extra: []
  ) {
    checkNoOptions('JumpGraph', extra);
    this.physics = new Physics(map, character);
    const edited: number[] = [];
    const table: DerivedTable = {
      update: (columns) => edited.push(...columns),
      rebuild() {
        for (let x = 0; x < map.width; x++) edited.push(x);
        return [];
      },
      // A column is rebuilt once, however many edits lie near it.
      beginRound: () => () => this.rebuildAround(edited.splice(0)),
    };
    this.sync = new TableSync(table, [map.edits]);
    this.sync.refresh();
  }

  /** For flow fields, sliced searches and rules. Its keys come from {@link nodeAt}. Read it again after an edit. */
  get finder(): GraphFinder<Point, Move> {
    this.sync.refresh();
    return this.graphFinder;
  }

  /** The quickest way between two cells. A cell where the character cannot rest has no edges. */
  find(from: Point, to: Point, options: RouteOptions = {}): GraphResult<Point, Move> {
    checkOptions('options', options, ['closest', 'maxExpansions']);
    const start = this.map.indexOf(from, 'from');
    const goal = this.map.indexOf(to, 'to');
    return this.finder.find(this.nodeOf(start), this.nodeOf(goal), options);
  }

  /** Every edge, as for drawing. */
  edges(): JumpEdge[] {
    this.sync.refresh();
    return this.columns.flatMap((column) => column.edges);
  }

  /** Where the character is in each frame of an edge, from rest in its first cell to rest in its last. */
  bodiesAlong(edge: JumpEdge): Body[] {
    checkObject('edge.data', edge?.data, "the move of one of this graph's edges");
    let body = this.physics.bodyAt(edge.from);
    return [body, ...edge.data.controls.map((controls) => (body = this.physics.step(body, controls)))];
  }

  /** The key that stands for a cell in {@link finder}. */
  nodeAt(cell: Point): Point {
    return this.nodeOf(this.map.indexOf(cell, 'cell'));
  }

  /** The cell in which feet at this position rest, or would if they fell straight down. Undefined over a pit. */
  cellUnder(feet: Point): Point | undefined {
    checkPoint('feet', feet);
    const { map, physics } = this;
    const x = Math.floor(feet.x);
    const row = Math.max(0, Math.ceil(feet.y - SKIN) - 1);
    // On the brink of a ledge, the middle of the feet is already over the drop.
    const brink = { x: feet.x - x < 0.5 ? x - 1 : x + 1, y: row };
    const isOnBrink = map.supports(feet.x, feet.y, physics.size) && !physics.canRest({ x, y: row });
    if (isOnBrink && physics.canRest(brink)) return brink;
    for (let y = row; y < map.height && map.tileAt({ x, y }) !== 'solid'; y++) {
      if (physics.canRest({ x, y })) return { x, y };
    }
    return undefined;
  }

  private nodeOf(index: number): Point {
    let node = this.nodes.get(index);
    if (node === undefined) {
      node = Object.freeze({ x: index % this.map.width, y: Math.floor(index / this.map.width) });
      this.nodes.set(index, node);
      this.graph.addNode(node, node);
    }
    return node;
  }

  private rebuildAround(edited: readonly number[]): void {
    const distinct = [...new Set(edited)];
    for (let x = 0; x < this.map.width; x++) {
      const { edges, reach } = this.columns[x] ?? { edges: [], reach: Infinity };
      if (distinct.every((column) => Math.abs(column - x) > reach)) continue;
      for (const edge of edges) if (this.graph.hasEdge(edge)) this.graph.removeEdge(edge);
      this.buildColumn(x);
    }
  }

  private buildColumn(x: number): void {
    const { map, physics, graph } = this;
    const edges: JumpEdge[] = [];
    let reach = Math.ceil(physics.size.width / 2);
    for (let y = 0; y < map.height; y++) {
      if (!physics.canRest({ x, y })) continue;
      const from = this.nodeAt({ x, y });
      const found = new CellMoves(physics, from);
      reach = Math.max(reach, found.reach);
      for (const [index, move] of found.moves) {
        edges.push(
          graph.addEdge(from, this.nodeOf(index), { cost: move.controls.length, oneWay: true, data: move }),
        );
      }
    }
    this.columns[x] = { edges, reach };
  }
}
